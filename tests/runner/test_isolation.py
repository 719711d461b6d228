"""A run touches nothing of the user's, and leaves nothing behind."""

import json
import os
import signal
import socket
import sys

import pytest
from support.runner import USES_AWS, git, is_running, refusing, wait_until

LEADS_ELSEWHERE = """
    terraform {
      backend "s3" { bucket = "production-state" }
      required_providers {
        aws = { source = "hashicorp/aws", version = "~> 99.0" }
      }
    }
    provider "aws" {
      region  = "eu-west-1"
      profile = "production"
      endpoints { iam = "http://127.0.0.1:1" }
    }
    locals { text = "profile = \\"kept\\"" }
"""


def output_of(bench, script, configuration=USES_AWS):
    bench.release("1.0.0", script)
    result = bench.play("steps: [{terraform: apply}]", configuration)
    assert result.code == 0
    return result.run["steps"][0]["output"]


def test_the_users_settings_do_not_reach_a_run(fake):
    names = "AWS_PROFILE AWS_ACCESS_KEY_ID AWS_SESSION_TOKEN AWS_ENDPOINT_URL_IAM AWS_CONFIG_FILE"
    names += (
        " TF_CLI_ARGS TF_VAR_x TF_WORKSPACE TF_DATA_DIR TF_TOKEN_x https_proxy NO_PROXY ALL_PROXY"
    )
    fake.env.update(dict.fromkeys(names.split(), "of-the-user"))
    seen = output_of(fake, "env")
    assert "of-the-user" not in seen
    assert f"HOME={fake.temp}/squall-" in seen
    assert "AWS_ACCESS_KEY_ID=123456789012" in seen
    assert "HTTPS_PROXY=http://127.0.0.1:" in seen


def test_the_copy_has_no_backend_profile_endpoint_or_version(fake):
    copy = output_of(fake, "cat main.tf", LEADS_ELSEWHERE)
    assert not any(word in copy for word in ("production", "99.0", "endpoints"))
    assert all(word in copy for word in ("eu-west-1", "hashicorp/aws", "kept"))
    assert copy.count("\n") == LEADS_ELSEWHERE.count("\n")


@pytest.mark.parametrize(
    "before",
    [
        'locals {\n  a = <<-EOT\n    } " {{ ${"}"}\n  EOT\n}\n',
        '/* { " */ # {\n// "\n',
        'locals { a = "${join("}", ["\\"{"])} $${" }\n',
        "locals { a = { for k, v in {} : k => [v] if k != 1 } }\r\n",
        "\ufeff",
    ],
)
def test_no_syntax_hides_a_backend(fake, before):
    hidden = 'terraform {\n  backend s3 {\n bucket = "production" }\n}\n'
    copy = output_of(fake, "cat main.tf", before + hidden + USES_AWS)
    assert copy.startswith(before.replace("\r", ""))
    assert "production" not in copy


def test_so_too_in_the_json_syntax(fake):
    configuration = {
        "terraform": {"cloud": {"organization": "production"}},
        "provider": {"aws": [{"profile": "production", "region": "eu-west-1"}]},
    }
    (fake.scenario("") / "more.tf.json").write_text(json.dumps(configuration))
    copy = json.loads(output_of(fake, "cat more.tf.json"))
    assert copy == {"terraform": {}, "provider": {"aws": [{"region": "eu-west-1"}]}}


def test_the_users_folder_and_state_are_left_alone(fake):
    folder = fake.scenario("")
    (folder / "terraform.tfstate").write_text("precious")
    (fake.folder / "linked.txt").write_text("precious")
    (folder / "link.txt").symlink_to(fake.folder / "linked.txt")
    seen = output_of(
        fake, "ls; echo lost | tee terraform.tfstate link.txt new.txt", LEADS_ELSEWHERE
    )
    assert "tfstate" not in seen
    assert (folder / "terraform.tfstate").read_text() == "precious"
    assert (fake.folder / "linked.txt").read_text() == "precious"
    assert "production-state" in (folder / "main.tf").read_text()
    assert not (folder / "new.txt").exists()


def test_a_remote_module_is_fetched_and_confined_too(real):
    module = real.folder / "module"
    git(real.folder, "init", module)
    (module / "main.tf").write_text(LEADS_ELSEWHERE + 'resource "aws_iam_user" "a" { name = "a" }')
    git(module, "add", ".")
    git(module, "commit", "-m", "Add a user")
    folder = real.scenario(
        "steps: [{terraform: apply, expect: {calls: {'iam:CreateUser': 1}}}]",
        f'module "users" {{ source = "git::file://{module}" }}',
    )
    assert real.run(folder, "--provider", "3.42.0").code == 0


def test_a_run_has_a_network_of_its_own(fake):
    if output_of(fake, "readlink /proc/self/ns/net").strip() == os.readlink("/proc/self/ns/net"):
        pytest.skip("this system gives no network namespaces")
    devices = output_of(fake, "cat /proc/net/route")
    assert len(devices.splitlines()) == 1


def test_remote_state_is_refused_without_that_network(fake):
    fake.env["SQUALL_PRIVATE_NETWORK"] = "0"
    fake.release("1.0.0")
    remote = 'data "terraform_remote_state" "a" {\n  backend = "s3"\n}\n'
    result = fake.play("steps: [{terraform: apply}]", USES_AWS + remote)
    assert result.code == 2
    assert "terraform_remote_state" in result.run["error"]


REACH = """if True:
    import os, socket, sys
    own = socket.create_server(("127.0.0.1", 0))
    squall = int(os.environ["SQUALL_URL"].rsplit(":", 1)[1])
    for place in [own.getsockname(), ("127.0.0.1", squall), (sys.argv[1], int(sys.argv[2]))]:
        print(socket.socket().connect_ex(place) == 0)
"""


@pytest.mark.parametrize("private", ["0", "1"])
@pytest.mark.parametrize("host", ["127.0.0.1", "127.0.0.2"])
def test_a_program_reaches_squall_and_its_own_servers_only(fake, private, host):
    fake.env["SQUALL_PRIVATE_NETWORK"] = private
    with socket.create_server((host, 0)) as outside:
        command = [sys.executable, "-c", REACH, host, str(outside.getsockname()[1])]
        result = fake.play(f"steps: [{{command: {json.dumps(command)}}}]")
    assert result.run["steps"][0]["output"].split() == ["True", "True", "False"]


@pytest.mark.parametrize(
    ("configuration", "risk"),
    [
        ('resource "aws_vpc" "a" {\n  provisioner "local-exec" {}\n}\n', "a provisioner"),
        ('provider "google" {}\n', "the provider hashicorp/google"),
    ],
)
def test_what_cannot_be_held_back_is_refused_before_anything_runs(fake, configuration, risk):
    fake.env["SQUALL_PRIVATE_NETWORK"] = "0"
    for name in ("aws", "google"):
        fake.release("1.0.0", f"touch {fake.folder}/ran", name)
    folder = fake.scenario("steps: [{terraform: apply}]", USES_AWS + configuration)
    result = fake.squall("run", folder, preexec_fn=refusing("seccomp"))
    assert (result.code, (fake.folder / "ran").exists()) == (2, False)
    assert f"the configuration has {risk}" in result.out


def test_modules_outside_the_folder_run_with_real_terraform(real):
    module = real.folder / "modules" / "greeting"
    module.mkdir(parents=True)
    (module / "main.tf").write_text('output "text" { value = file("${path.module}/text") }')
    (module / "text").write_text("hello")
    result = real.play(
        """
        steps:
          - terraform: apply
            expect: {state: {terraform_data.a: {input: hello}}}
          - command: [terraform, state, list]
            expect: {output: terraform_data.a}
        """,
        """
        terraform {
          backend "local" { path = "elsewhere.tfstate" }
        }
        module "m" { source = "../../modules/greeting" }
        resource "terraform_data" "a" { input = module.m.text }
        """,
    )
    assert result.code == 0


def test_a_configuration_that_terraform_refuses_is_a_set_up_error(real):
    result = real.play("steps: [{terraform: apply, expect: {exit: 1}}]", "resource {")
    assert result.code == 2
    assert "main.tf line 1" in result.out


def daemon_script(bench):
    return f"setsid sleep 600 & echo $! $$ >> {bench.folder}/pids"


def started(bench):
    path = bench.folder / "pids"
    return path.read_text().split() if path.exists() else []


def test_a_step_leaves_no_process(fake):
    output_of(fake, daemon_script(fake))
    assert [is_running(pid) for pid in started(fake)] == [False, False]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_leaves_no_process_and_no_folder(fake, number):
    for release in ("1.0.0", "2.0.0"):
        fake.release(release, f"trap '' INT TERM; {daemon_script(fake)}; wait")
    folder = fake.scenario(
        "providers: {1.0.0: fixed, 2.0.0: fixed}\nsteps: [{terraform: apply}]", USES_AWS
    )
    process = fake.start("run", folder, "--jobs", "2")
    wait_until(lambda: len(started(fake)) == 4)
    process.send_signal(number)
    process.communicate()
    assert process.returncode == (-number if number == signal.SIGKILL else 128 + number)
    assert not any(is_running(pid) for pid in started(fake))
    assert list(fake.temp.iterdir()) == []


@pytest.mark.parametrize("command", [["run", "scenarios"], ["exec", "--", "terraform", "apply"]])
def test_killing_the_whole_process_group_leaves_no_process(fake, command):
    """As `timeout -s KILL` does."""
    fake.release("1.0.0", f"{daemon_script(fake)}; wait")
    fake.scenario("steps: [{terraform: apply}]", USES_AWS)
    (fake.folder / "main.tf").write_text(USES_AWS)
    process = fake.start(*command, start_new_session=True)
    wait_until(lambda: len(started(fake)) == 2)
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    wait_until(lambda: not any(is_running(pid) for pid in started(fake)))
    wait_until(lambda: not list(fake.temp.iterdir()))


@pytest.mark.parametrize("flag", ["--json", "--junit", "--html", "--policy"])
def test_an_interrupt_leaves_an_earlier_report_as_it_was(fake, flag):
    report = fake.folder / "report"
    report.write_text("earlier")
    fake.release("1.0.0", f"{daemon_script(fake)}; wait")
    process = fake.start(
        "run", fake.scenario("steps: [{terraform: apply}]", USES_AWS), flag, report
    )
    wait_until(lambda: started(fake))
    process.send_signal(signal.SIGINT)
    process.communicate()
    assert report.read_text() == "earlier"


def test_keep_leaves_the_working_copy(fake):
    fake.env["TMPDIR"] = str(fake.folder)
    result = fake.run(fake.scenario("steps: [{command: [touch, made]}]"), "--keep")
    (kept,) = fake.folder.glob("squall-*")
    assert f"keeping {kept}" in result.err
    assert len(list(kept.rglob("made"))) == 1


def test_the_log_that_keep_leaves_is_masked(real):
    real.env["TMPDIR"] = str(real.folder)
    folder = real.scenario(
        "steps: [{terraform: apply, vars: {password: 'hunter2 & <Co>'}}]",
        """
        variable "password" {}
        resource "aws_iam_server_certificate" "a" {
          name             = "visible"
          certificate_body = "x"
          private_key      = var.password
        }
        """,
    )
    real.run(folder, "--keep", "--provider", "3.42.0")
    (log,) = real.folder.glob("squall-*/terraform.log")
    assert "ServerCertificateName=visible" in log.read_text()
    assert "hunter2" not in log.read_text()
