"""The logs are those of real providers, against the scenario in their folder."""

import json
import shutil
from pathlib import Path
from urllib.parse import urlencode

import pytest
import yaml
from support.authoring import mistakes_in, squall
from support.runner import Bench

LOGS = Path(__file__).parent / "logs"
QUOTA = "Account 123456789012 <user@example.com> cannot exceed quota for PoliciesPerUser: 10"
RULES = [
    {
        "call": "iam:GetUser",
        "params": {"UserName": "deploy"},
        "after": "iam:CreateUser",
        "times": 2,
        "error": {"code": "NoSuchEntity", "message": "The user with name deploy cannot be found."},
    },
    {
        "call": "iam:AttachUserPolicy",
        "params": {"UserName": "deploy"},
        "error": {"code": "LimitExceeded", "message": QUOTA},
    },
]
STATES = [
    {"status": "CREATING", "for": "2 reads"},
    {"status": "CREATE_FAILED", "reason": 'Cannot assume "arn:aws:iam::123456789012:role/images"'},
]


def draft_of(tmp_path, log):
    (tmp_path / "debug.log").write_bytes(log if isinstance(log, bytes) else log.encode())
    result = squall("from-log", tmp_path / "debug.log")
    assert result.returncode == 0, result.stderr
    assert mistakes_in(tmp_path, result.stdout) == []
    return result.stdout


@pytest.mark.parametrize("path", sorted(LOGS.glob("*.log")), ids=lambda path: path.stem)
def test_the_draft_has_the_errors_and_statuses_and_not_the_account(tmp_path, path):
    text = draft_of(tmp_path, path.read_bytes())
    draft = yaml.safe_load(text)
    assert draft["rules"] == RULES
    assert draft["lifecycles"] == [
        {"resource": "sagemaker:Image", "event": "create", "times": 1, "states": STATES}
    ]
    assert draft["region"] == "eu-central-1"
    assert draft["providers"] == {path.stem.split("-")[0]: ["reported"]}
    assert "210987654321" not in text
    assert "does not emulate" not in text


@pytest.mark.parametrize("release", ["3.42.0", "6.46.0"])
def test_a_log_saved_on_windows_padded_or_piped_gives_the_same(tmp_path, release):
    log = (LOGS / f"{release}.log").read_text()
    draft = draft_of(tmp_path, log)
    assert draft_of(tmp_path, log.replace("\n", "\r\n").encode("utf-16")) == draft
    assert draft_of(tmp_path, log.replace("\n", "  \n")) == draft
    assert squall("from-log", "-", stdin=log).stdout == draft


@pytest.mark.parametrize("release", ["3.42.0", "6.46.0"])
def test_a_log_that_is_cut_anywhere_gives_a_sound_draft(tmp_path, release):
    log = (LOGS / f"{release}.log").read_bytes()
    for cut in range(len(log) // 3, 2 * len(log) // 3, len(log) // 20):
        draft_of(tmp_path, log[:cut])
        draft_of(tmp_path, log[cut:])


def json_entries(action, members, status, body, service="iam"):
    """One call, as TF_LOG=json has it."""
    request = {
        "@message": "HTTP Request Sent",
        "http.method": "POST",
        "http.url": f"https://{service}.amazonaws.com/",
        "http.request.body": urlencode({"Action": action, **members}),
    }
    answer = {
        "@message": "HTTP Response Received",
        "http.status_code": status,
        "http.response.body": body,
    }
    return f"{json.dumps(request)}\n{json.dumps(answer)}\n"


def failure(action, members, code, message="", status=400):
    body = f"<Error><Code>{code}</Code><Message>{message}</Message></Error>"
    return json_entries(action, members, status, body)


def test_secrets_and_ids_are_replaced(tmp_path):
    private = ["correct-horse", "AKIAABCDEFGH12345678", "aB3dE5gH7jK9mN1pQ" * 3, "444455556666"]
    members = {"UserName": "ops", "Password": private[0]}
    log = failure("CreateLoginProfile", members, "PasswordPolicyViolation", " ".join(private))
    (rule,) = yaml.safe_load(draft_of(tmp_path, log))["rules"]
    assert rule["error"]["message"] == "REDACTED AKIAXXXXXXXXXEXAMPLE REDACTED 123456789012"


def test_what_squall_answers_by_itself_needs_no_rule(tmp_path):
    user = {"UserName": "ops"}
    missing = failure("GetUser", user, "NoSuchEntity", status=404)
    writes = [json_entries(action, user, 200, "") for action in ("CreateUser", "DeleteUser")]
    assert "rules" not in yaml.safe_load(draft_of(tmp_path, "".join([missing, *writes, missing])))


def test_calls_that_are_not_emulated_are_listed(tmp_path):
    log = json_entries("CreateTopic", {"Name": "alerts"}, 200, "", service="sns")
    assert "#   sns:CreateTopic\n" in draft_of(tmp_path, log)


def test_a_file_with_no_call_is_refused(tmp_path):
    (tmp_path / "apply.txt").write_text("Error: creating IAM Role\n")
    result = squall("from-log", tmp_path / "apply.txt")
    assert (result.returncode, result.stdout) == (2, "")
    assert "TF_LOG=debug" in result.stderr


@pytest.mark.slow
def test_the_draft_reproduces_the_log(tmp_path):
    draft_of(tmp_path, (LOGS / "3.42.0.log").read_bytes())
    shutil.copy(LOGS / "main.tf", tmp_path)
    assert Bench(tmp_path).run(tmp_path / "scenario.yaml").verdicts == {"3.42.0": ["reported"]}
