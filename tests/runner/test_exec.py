"""`squall exec`, with real clients."""

import signal
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support.runner import wait_until

DENY = "rules: [{call: 'iam:ListUsers', deny: true}]"


def test_boto3_by_endpoint_and_by_proxy(fake):
    fake.env.update(AWS_PROFILE="absent", AWS_ENDPOINT_URL_STS="http://127.0.0.1:1")
    folder = fake.scenario("account: '111122223333'\nregion: cn-north-1")
    script = """if True:
        import boto3, os
        for _ in range(2):
            sts = boto3.Session().client("sts")
            print(sts.meta.endpoint_url.split(":")[0], sts.get_caller_identity()["Arn"])
            os.environ.pop("AWS_ENDPOINT_URL", None)
    """
    result = fake.squall("exec", "--scenario", folder, "--", sys.executable, "-c", script)
    schemes, arns = zip(*(line.split() for line in result.out.splitlines()), strict=True)
    assert (result.code, schemes) == (0, ("http", "https"))
    assert all(arn.startswith("arn:aws-cn:iam::111122223333:") for arn in arns)


def test_the_aws_cli_meets_the_scenarios_rules(fake):
    result = fake.squall(
        "exec", "--log", "--scenario", fake.scenario(DENY), "--", "aws", "iam", "list-users"
    )
    assert result.code == 254
    assert "(AccessDenied)" in result.err
    assert "iam:ListUsers -> 403 AccessDenied by rule 1" in result.err


@pytest.mark.parametrize(
    ("text", "status", "code"), [("", 0, 0), ("", 7, 7), (DENY, 0, 1), (DENY, 7, 7)]
)
def test_exit_codes(fake, text, status, code):
    result = fake.squall(
        "exec", "--scenario", fake.scenario(text), "--", "sh", "-c", f"exit {status}"
    )
    assert result.code == code
    assert ("never fired" in result.err) == bool(text)


def test_arguments_and_input_reach_the_command_as_they_are(fake):
    words = ["--log", "", "a b", "[x,y]", "--", "-h"]
    script = 'cat; printf "<%s>" "$@"'
    process = fake.start("exec", "--", "sh", "-c", script, "sh", *words, stdin=subprocess.PIPE)
    assert process.communicate("in")[0] == "in" + "".join(f"<{word}>" for word in words)


def test_only_a_direct_host_is_reached_past_the_server(fake):
    # Not 127.0.0.1, which is always direct.
    with ThreadingHTTPServer(("127.0.0.2", 0), SimpleHTTPRequestHandler) as site:
        threading.Thread(target=site.serve_forever).start()
        script = "import sys, urllib.request as web; print(web.urlopen(sys.argv[1]).headers)"
        command = ["--", sys.executable, "-c", script, f"http://127.0.0.2:{site.server_port}/"]
        try:
            held_back = fake.squall("exec", *command)
            direct = fake.squall("exec", "--direct", "127.0.0.2", *command)
        finally:
            site.shutdown()
    assert ("SimpleHTTP" in held_back.out, "SimpleHTTP" in direct.out) == (False, True)


def test_a_missing_command_is_a_set_up_error(fake):
    result = fake.squall("exec", "--", "no-such-program")
    assert (result.code, result.err) == (
        2,
        "squall: cannot run no-such-program: it is not on the PATH\n",
    )


def test_a_signal_is_passed_on(fake):
    process = fake.start(
        "exec", "--", "sh", "-c", "trap 'exit 9' TERM; touch ready; sleep 600 & wait"
    )
    wait_until((fake.folder / "ready").exists)
    process.send_signal(signal.SIGTERM)
    process.communicate()
    assert process.returncode == 9


def test_a_call_that_is_not_emulated_fails_a_command_that_passes(fake):
    result = fake.squall("exec", "--", "sh", "-c", "aws dynamodb list-tables; true")
    assert result.code == 1
    assert "dynamodb:ListTables is not emulated" in result.err
    assert "a gap in squall" in result.err
