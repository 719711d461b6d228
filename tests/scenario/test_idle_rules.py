"""A rule fires only when its effect takes place."""

import pytest
from botocore.exceptions import ClientError, ConnectionClosedError
from support.errors import refused


def with_rules(aws, *rules):
    aws.scenario("rules:\n" + "".join(f"  - {{{rule}}}\n" for rule in rules))


def fired(aws):
    return [rule["fired"] for rule in aws.admin("GET", "rules")["rules"]]


def assert_idle(aws, reason):
    (problem,) = aws.verify()["problems"]
    assert "on which it had no effect" in problem
    assert reason in problem
    assert [call["rule"] for call in aws.journal() if call["rule"]] == []


@pytest.mark.parametrize("limit", ["times: 1", "for: 10s", "per: UserName, times: 1"])
def test_a_patch_is_not_used_up_by_a_call_that_fails(aws, limit):
    with_rules(aws, f"call: iam:GetUser, {limit}, patch: {{set: {{User.Path: /x/}}}}")
    with refused("NoSuchEntity"):
        aws.iam.get_user(UserName="a")
    assert_idle(aws, "failed with NoSuchEntity")
    aws.advance("1m")
    aws.iam.create_user(UserName="a")
    assert aws.iam.get_user(UserName="a")["User"]["Path"] == "/x/"
    assert fired(aws) == [1]


@pytest.mark.parametrize(
    ("effect", "reason"),
    [
        ("patch: {set: {Users.0.Path: /}}", "left as it was"),
        ("patch: {set: {Users.1.Path: /x/}}", "left as it was"),
        ("patch: {remove: [Users.*.Tags]}", "left as it was"),
        ("patch: {reverse: [Users]}", "left as it was"),
        ("page_size: 1", "fitted in one page"),
        ("ignore: true", "changed nothing"),
        ("stale: true", "same as the real one"),
    ],
)
def test_an_effect_that_changes_no_answer_has_not_fired(aws, effect, reason):
    with_rules(aws, f"call: iam:ListUsers, {effect}")
    aws.iam.create_user(UserName="a")
    aws.iam.create_group(GroupName="unrelated")
    aws.iam.list_users()
    assert_idle(aws, reason)


@pytest.mark.parametrize(
    "effect", ["error: {code: ServiceFailure, commit: true}", "disconnect: after"]
)
def test_a_failure_after_the_change_waits_for_a_change(aws, effect):
    with_rules(aws, f"call: iam:DeleteUser, times: 1, {effect}")
    with refused("NoSuchEntity"):
        aws.iam.delete_user(UserName="a")
    assert_idle(aws, "failed with NoSuchEntity")
    aws.iam.create_user(UserName="a")
    with pytest.raises((ClientError, ConnectionClosedError)):
        aws.iam.delete_user(UserName="a")
    assert (aws.state(), fired(aws)) == ([], [1])


def test_an_idle_rule_leaves_the_call_to_the_next(aws):
    with_rules(aws, "call: iam:ListUsers, page_size: 5", "call: iam:ListUsers, deny: true")
    with refused("AccessDenied"):
        aws.iam.list_users()
    assert fired(aws) == [0, 1]


def test_a_rule_with_per_remembers_every_value(aws):
    with_rules(aws, "call: iam:GetUser, per: UserName, times: 1, deny: true")
    connection = aws.connect()
    for number in [*range(10_001), 0]:
        connection.request("POST", "/", f"Action=GetUser&Version=2010-05-08&UserName=u{number}")
        connection.getresponse().read()
    connection.close()
    assert fired(aws) == [10_001]
