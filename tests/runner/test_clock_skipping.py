import ctypes
import errno
import platform
import shutil
import struct
from datetime import datetime

import pytest
from support.runner import SCENARIOS

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="waits take real time")

RELEASE = "3.42.0"


def play(bench, text, configuration):
    result = bench.run(bench.scenario(text, configuration), "--provider", RELEASE)
    assert result.code == 0
    return result.run["steps"]


def seconds_of(calls):
    return [datetime.fromisoformat(call["time"]).timestamp() for call in calls]


def test_parallel_waiters_each_keep_their_own_pace(real):
    (step,) = play(
        real,
        """
        rules:
          - {call: "iam:AttachRolePolicy", params: {RoleName: r1}, delay: 33s}
          - {call: "iam:AttachRolePolicy", ignore: true}
          - {call: "iam:ListAttachedRolePolicies", error: NoSuchEntity}
        given:
          - call: iam:CreateRole
            with:
              RoleName: r1
              AssumeRolePolicyDocument: >-
                {"Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole",
                                "Principal": {"Service": "ec2.amazonaws.com"}}]}
        steps: [{terraform: apply, expect: {exit: 1}}]
        """,
        """
        resource "aws_iam_role_policy_attachment" "a" {
          count      = 3
          role       = "r${count.index}"
          policy_arn = "arn:aws:iam::aws:policy/ReadOnlyAccess"
        }
        """,
    )
    starts = []
    for role in ("r0", "r1", "r2"):
        attach, *reads = seconds_of(c for c in step["calls"] if c["params"].get("RoleName") == role)
        starts.append(attach)
        # In real time: sixteen reads in two minutes, at most 10 s apart.
        assert 15 <= len(reads) <= 16
        assert 110 < reads[-1] - attach < 121
    assert 30 < starts[1] - starts[0] < 40
    assert step["skipped_seconds"] > 120


def test_a_held_request_and_a_timeout_are_on_the_same_clock(real):
    held, hung = play(
        real,
        """
        steps:
          - terraform: apply
            vars: {name: ann}
            rules: [{call: "iam:CreateUser", delay: 3m}]
          - terraform: apply
            vars: {name: bob}
            rules: [{call: "iam:UpdateUser", delay: 3h}]
            timeout: 5m
            expect: {hangs: true, state: {aws_iam_user.a: {name: ann}}}
        """,
        'variable "name" {}\nresource "aws_iam_user" "a" { name = var.name }',
    )
    assert 120 < held["skipped_seconds"] < 181
    assert 240 < hung["skipped_seconds"] < 301


def test_no_time_is_skipped_while_a_provisioner_runs(real):
    (step,) = play(
        real,
        "steps: [{terraform: apply}]",
        """
        resource "aws_iam_user" "a" {
          name = "ann"
          provisioner "local-exec" { command = "sleep 2" }
        }
        """,
    )
    assert step["skipped_seconds"] < 1


def refuse_ptrace():
    """Puts this process under a seccomp filter such as a container may have."""
    load_number, jump_if_equal, answer = 0x20, 0x15, 0x06
    ptrace, fail_with, allow = 101, 0x50000, 0x7FFF0000
    rules = [
        (load_number, 0, 0, 0),
        (jump_if_equal, 0, 1, ptrace),
        (answer, 0, 0, fail_with | errno.EPERM),
        (answer, 0, 0, allow),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *rule) for rule in rules))
    program = struct.pack("HP", len(rules), ctypes.addressof(code))
    no_new_privileges, set_seccomp, as_filter = 38, 22, 2
    prctl = ctypes.CDLL(None).prctl
    assert prctl(no_new_privileges, 1, 0, 0, 0) == prctl(set_seccomp, as_filter, program) == 0


def test_without_ptrace_a_run_takes_real_time_and_says_so(real):
    folder = real.scenario(
        "rules: [{call: 'iam:CreateUser', delay: 2s}]\nsteps: [{terraform: apply}]",
        'resource "aws_iam_user" "a" { name = "ann" }',
    )
    result = real.squall("run", folder, "--provider", RELEASE, preexec_fn=refuse_ptrace)
    assert (result.code, result.err.count("ptrace is not allowed")) == (0, 1)
    assert "skipped)" not in result.out + result.err


def test_exec_skips_the_waits_of_the_provider_that_it_is_given(real):
    folder = shutil.copytree(SCENARIOS / "iam-silent-attach", real.folder / "case")
    script = 'terraform apply -auto-approve -no-color; python3 -c "$0"'
    lead = """if True:
        import email.utils, os, time, urllib.request
        date = urllib.request.urlopen(os.environ["SQUALL_URL"] + "/_squall/health").headers["Date"]
        print(email.utils.parsedate_to_datetime(date).timestamp() - time.time())
    """
    result = real.squall("exec", "--provider", RELEASE, "--", "sh", "-c", script, lead, cwd=folder)
    assert "couldn't find resource" in result.err
    assert float(result.out.split()[-1]) > 90


@pytest.mark.parametrize("release", [RELEASE, pytest.param("6.46.0", marks=pytest.mark.slow)])
def test_the_block_that_env_prints_leads_a_provider_to_a_server(real, aws, release):
    block = real.squall("env", "--hcl", "--url", aws.url, "--provider", release).out
    (real.folder / "main.tf").write_text(block + 'resource "aws_iam_user" "a" { name = "ann" }')
    result = real.squall("exec", "--provider", release, "--", "terraform", "apply", "-auto-approve")
    assert result.code == 0
    assert [resource["type"] for resource in aws.state()] == ["iam:User"]
