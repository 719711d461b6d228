import json
from xml.etree import ElementTree

from support.runner import USES_AWS

PASSWORD = "c0rrect-Horse!"


def junit_of(bench, *arguments):
    result = bench.run(*arguments, "--junit", "out/junit.xml")
    return result, (bench.folder / "out/junit.xml").read_text()


def test_a_surprise_shows_the_expectation_the_error_and_the_calls(fake):
    calls = "import boto3; iam = boto3.client('iam'); [iam.list_users() for _ in range(3)]"
    script = f'AWS_ENDPOINT_URL=$SQUALL_URL python3 -c "{calls}"'
    fake.release("1.0.0", f"echo noise; echo Error: it broke; {script}; exit 1")
    result = fake.play(
        "steps: [{terraform: apply, bugs: {other: {exit: 1, output: panic}}}]", USES_AWS
    )
    assert "1. terraform apply: exit 1, unexpected" in result.err
    details = [line.strip() for line in result.out.splitlines()]
    for line in (
        "- the exit code was 1, not 0",
        '- the output lacks "panic"',
        "| Error: it broke",
        "iam:ListUsers -> 200 (3 times)",
        "0 of 1 run as expected",
    ):
        assert line in details
    assert "noise" not in result.out


def test_megabytes_of_output_are_checked_whole_and_reported_short(fake):
    flood = "seq 300000; echo needle; head -c 2000000 /dev/zero | tr '\\0' x"
    step = {"command": ["sh", "-c", flood], "expect": {"output": ["needle", "absent"]}}
    result, junit = junit_of(fake, fake.scenario(f"steps: [{json.dumps(step)}]"))
    assert result.reasons == ['the output lacks "absent"']
    assert max(len(result.out), len(junit)) < 5000
    assert len(json.dumps(result.report)) < 100_000


def test_output_with_no_end_stops_the_step(fake):
    result = fake.play("steps: [{command: ['yes']}]")
    assert result.run["steps"][0]["problems"] == ["it printed more than 64 MB"]


def test_junit_counts_each_kind_of_ending_and_escapes_text(fake):
    fake.release("1.0.0")
    fake.release("2.0.0", r"printf 'Error: <a> & ]]> \001\033[31m\377 end'; exit 1")
    text = "providers: {1.0.0: fixed, 2.0.0: fixed, 3.0.0: fixed}\nsteps: [{terraform: apply}]"
    fake.scenario(text, USES_AWS, 'a<"&')
    fake.scenario(
        "provider: hashicorp/awscc\nsteps: [{terraform: apply}]", 'provider "awscc" {}', "b"
    )
    result, junit = junit_of(fake, "scenarios")
    suite = ElementTree.fromstring(junit).find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == list("4111")
    assert [[part.tag for part in case] for case in suite] == [
        [],
        ["failure"],
        ["error"],
        ["skipped"],
    ]
    assert suite[0].get("classname") == 'a<"&'
    assert "Error: <a> & ]]> \ufffd end" in suite[1][0].text
    assert "\033" not in result.out


def test_secrets_are_hidden_wherever_they_turn_up(fake):
    state = {"outputs": {"token": {"value": "sensitive-output", "sensitive": True}}}
    fake.release("1.0.0", f"echo '{json.dumps(state)}' | tee terraform.tfstate")
    folder = fake.scenario(
        f"""
        given: [{{call: "iam:CreateUser", with: {{UserName: ann}}}}]
        steps:
          - terraform: apply
          - {{call: "iam:CreateLoginProfile", with: {{UserName: ann, Password: {PASSWORD}}}}}
          - {{call: "iam:CreateAccessKey", with: {{UserName: ann}}, as: key}}
          - command: [sh, -c, 'echo $0 $1 | tee {fake.folder}/shown', {PASSWORD},
                      "${{{{ key.AccessKey.SecretAccessKey }}}}"]
            expect: {{not_output: {PASSWORD}}}
        """,
        USES_AWS,
    )
    result, junit = junit_of(fake, folder, "--verbose")
    assert result.reasons == ['the output has "***"']
    everything = result.out + result.err + junit + json.dumps(result.report)
    secrets = [*(fake.folder / "shown").read_text().split(), "sensitive-output"]
    assert [secret in everything for secret in secrets] == [False] * 3
