"""The steps and the bug of a draft. update/4.11.0.log is of scenarios/sc-tainted-update."""

import re
import shutil

import pytest
import yaml
from support.logs import LOGS, STAMP, command, draft_of, error, failure, json_entries, parsed_draft
from support.runner import SCENARIOS, Bench

WHOLE = (LOGS / "update" / "4.11.0.log").read_text()
UPDATE = re.split(r"(?m)^(?=.*CLI command args)", WHOLE)[2]
ROLE = {"RoleName": "web"}
READ = json_entries("GetRole", ROLE, 200, "")
CREATED = json_entries("CreateRole", ROLE, 200, "")


def planned(change):
    return f"{STAMP} [DEBUG] aws_iam_role.web: applying the planned {change} change\n"


def commands_of(draft):
    return [step["terraform"] for step in draft["steps"]]


@pytest.mark.parametrize(
    "log",
    [WHOLE, UPDATE, re.sub(r".*(CLI command|applying the planned).*\n", "", UPDATE)],
    ids=["every command", "the last apply", "the provider's entries"],
)
def test_a_failed_update_takes_two_applies_and_keeps_its_reason(tmp_path, log):
    draft = parsed_draft(tmp_path, log)
    output = [
        "error describing Service Catalog Provisioned Product",
        "unexpected state 'TAINTED', wanted target 'AVAILABLE'. last error: %!s(<nil>)",
    ]
    assert draft["steps"] == [
        {"terraform": "apply"},
        {"terraform": "apply", "bugs": {"reported": {"exit": 1, "output": output}}},
    ]
    assert draft["lifecycles"][-1]["event"] == "update"
    assert draft["lifecycles"][-1]["states"][-1]["reason"] == "logs-taken already exists"


@pytest.mark.parametrize(
    ("before", "action", "text"),
    [
        (READ + planned("Update"), "TagRole", "tagging"),
        (json_entries("GetRole", ROLE, 200, "", rpc="ReadResource"), "TagRole", "tagging"),
        (READ, "UpdateRole", "it failed"),
        (READ, "PutRolePolicy", "updating IAM Role (web)"),
        (command("apply") + CREATED + command("apply"), "TagRole", "tagging"),
    ],
)
def test_the_rules_of_an_update_spare_the_apply_that_creates(tmp_path, before, action, text):
    draft = parsed_draft(tmp_path, before + failure(action, ROLE, "LimitExceeded") + error(text))
    first, second = draft["steps"]
    assert "rules" not in draft
    assert first == {"terraform": "apply"}
    assert [rule["call"] for rule in second["rules"]] == [f"iam:{action}"]
    assert list(second["bugs"]) == ["reported"]


@pytest.mark.parametrize("before", [CREATED, planned("Create")])
def test_an_update_call_within_a_create_takes_one_apply(tmp_path, before):
    log = before + failure("UpdateRole", ROLE, "LimitExceeded") + error("updating IAM Role")
    assert commands_of(parsed_draft(tmp_path, log)) == ["apply"]


@pytest.mark.parametrize(
    ("words", "steps"),
    [
        (["destroy"], ["apply", "destroy"]),
        (["apply", "-destroy"], ["apply", "destroy"]),
        (["plan"], ["apply", "plan"]),
        (["import", "aws_iam_role.web", "web"], [["import", "aws_iam_role.web", "web"]]),
    ],
)
def test_other_commands_get_the_state_that_they_need(tmp_path, words, steps):
    log = command(*words) + failure("GetRole", ROLE, "ServiceFailure") + error("reading")
    assert commands_of(parsed_draft(tmp_path, log)) == steps


def test_a_jobs_init_and_plan_do_not_stand_for_its_apply(tmp_path):
    log = (LOGS / "6.46.0.log").read_text()
    job = command("init") + command("plan") + READ + log
    assert parsed_draft(tmp_path, job) == parsed_draft(tmp_path, log)


def test_tries_are_one_step_and_another_failure_is_a_second(tmp_path):
    log = (LOGS / "6.46.0.log").read_text()
    assert parsed_draft(tmp_path, log * 3) == parsed_draft(tmp_path, log)
    log += command("destroy") + failure("DeleteRole", ROLE, "DeleteConflict") + error("deleting")
    draft = parsed_draft(tmp_path, log)
    assert commands_of(draft) == ["apply", "destroy"]
    assert draft["providers"] == {"6.46.0": ["reported", "reported-2"]}
    assert draft["steps"][0]["bugs"]["reported"]["continue"]


@pytest.mark.parametrize(
    ("logged", "output"),
    [
        (
            error(
                "creating IAM Role (web): operation error IAM: CreateRole, https response error "
                "StatusCode: 409, RequestID: 49bb57a3-a4eb, api error Busy: Job 1234567 is running"
            ),
            ["creating IAM Role", "Busy: Job 1234567 is running"],
        ),
        (
            error("Error creating role: Busy: Job 1234567 is running\n\tstatus code: 409"),
            ["Error creating role", "Busy: Job 1234567 is running"],
        ),
        (
            error("waiting for stack (s): record rec-abcdefghijklm failed: quota reached"),
            ["waiting for stack", "record", "failed: quota reached"],
        ),
        (
            "╷\n│ Error: reading role: empty result\n│\n│   with a.b,\n╵\n",
            ["reading role", "empty result"],
        ),
        (error("Plugin did not respond"), "Plugin did not respond"),
    ],
)
def test_the_bug_has_the_reason_but_nothing_that_differs_by_run(tmp_path, logged, output):
    log = failure("CreateRole", ROLE, "Busy", "Job 1234567 is running") + logged
    assert parsed_draft(tmp_path, log)["steps"][0]["bugs"]["reported"]["output"] == output


@pytest.mark.slow
def test_the_draft_of_a_failed_update_reproduces_it(tmp_path):
    source = SCENARIOS / "sc-tainted-update"
    original = yaml.safe_load((source / "scenario.yaml").read_text())
    draft = yaml.safe_load(draft_of(tmp_path, UPDATE)) | {"given": original["given"]}
    for step, written in zip(draft["steps"], original["steps"], strict=False):
        step["vars"] = written["vars"]
    (tmp_path / "scenario.yaml").write_text(yaml.safe_dump(draft))
    shutil.copy(source / "main.tf", tmp_path)
    assert Bench(tmp_path).run(tmp_path / "scenario.yaml").verdicts == {"4.11.0": ["reported"]}
