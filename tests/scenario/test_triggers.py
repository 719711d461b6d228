import json

import pytest
from botocore.exceptions import ClientError
from support.errors import refused

FAULT = "error: ServiceFailure"


def fires(call, **request):
    try:
        call(**request)
    except ClientError as error:
        return error.response["Error"]["Code"] == "ServiceFailure"
    return False


def pattern_of(aws, names):
    """x for each GetUser that fails, and . for each that does not."""
    return "".join("x" if fires(aws.iam.get_user, UserName=name) else "." for name in names)


def with_rule(aws, trigger):
    aws.scenario(f"rules: [{{call: iam:GetUser, {trigger}, {FAULT}}}]")


@pytest.mark.parametrize(
    ("trigger", "names", "expected"),
    [
        ("optional: false", "aaa", "xxx"),
        ("times: 2", "aaa", "xx."),
        ("skip: 1", "aaa", ".xx"),
        ("skip: 1, times: 2", "aaaa", ".xx."),
        ("params: {UserName: b}, skip: 1", "abab", "...x"),
        ("per: UserName, times: 1", "abab", "xx.."),
        ("per: UserName, skip: 1, times: 1", "aababb", ".x..x."),
        ("params: {UserName: 'w?b-*'}", ["web-1", "web", "Web-1", "a-web-1"], "x..."),
        ("params: {UserName: '*-db'}", ["a-db", "a-dbx"], "x."),
    ],
)
def test_counts_and_params(aws, trigger, names, expected):
    with_rule(aws, trigger)
    assert pattern_of(aws, names) == expected


def test_a_call_is_an_operation_a_glob_or_a_list(aws):
    aws.scenario(f"rules: [{{call: ['iam:ListU*', iam:ListGroups], {FAULT}}}]")
    assert fires(aws.iam.list_users)
    assert fires(aws.iam.list_groups)
    assert not fires(aws.iam.list_roles)


def test_the_first_rule_that_is_due_fires_and_later_ones_do_not_count_the_call(aws):
    aws.scenario(f"""
        rules:
          - {{call: iam:GetUser, times: 1, error: Throttling}}
          - {{call: iam:GetUser, skip: 1, times: 1, {FAULT}}}
    """)
    assert pattern_of(aws, "aaaa") == "..x."
    assert [(call["rule"] or "")[:6] for call in aws.journal()] == ["rule 1", "", "rule 2", ""]


def test_after_waits_for_a_success_and_given_is_none(aws):
    aws.scenario(f"""
        given: [{{call: iam:CreateUser, with: {{UserName: a}}}}]
        rules: [{{call: iam:GetUser, after: iam:CreateUser, times: 1, {FAULT}}}]
    """)
    with refused("EntityAlreadyExists"):
        aws.iam.create_user(UserName="a")
    assert pattern_of(aws, "a") == "."
    aws.iam.create_user(UserName="b")
    assert pattern_of(aws, "aa") == "x."
    aws.iam.create_user(UserName="c")
    assert pattern_of(aws, "a") == "."


def test_for_runs_from_the_first_match(aws):
    with_rule(aws, "for: 10s")
    aws.advance("1h")
    assert pattern_of(aws, "a") == "x"
    aws.advance("9999ms")
    assert pattern_of(aws, "a") == "x"
    aws.advance("1ms")
    assert pattern_of(aws, "a") == "."


def test_per_arms_and_times_each_value_that_the_after_call_names(aws):
    with_rule(aws, "after: iam:CreateUser, per: UserName, for: 10s")
    aws.iam.create_user(UserName="a")
    assert pattern_of(aws, "ab") == "x."
    aws.advance("6s")
    aws.iam.create_user(UserName="b")
    aws.advance("6s")
    assert pattern_of(aws, "ab") == ".x"


def test_an_after_call_without_the_member_arms_every_value(aws):
    with_rule(aws, "after: iam:CreateGroup, per: UserName, times: 1")
    assert pattern_of(aws, "a") == "."
    aws.iam.create_group(GroupName="g")
    assert pattern_of(aws, "abab") == "xx.."


def test_each_account_counts_for_itself_and_reset_starts_over(aws):
    with_rule(aws, "times: 1")
    assert pattern_of(aws, "aa") == "x."
    assert fires(aws.client("iam", account="111122223333").get_user, UserName="a")
    aws.reset()
    assert pattern_of(aws, "aa") == "x."


def test_params_reach_into_lists_and_json_text(aws):
    aws.scenario(f"""
        rules:
          - {{call: iam:TagUser, params: {{Tags: [{{Key: b, Value: 4.10}}]}}, {FAULT}}}
          - call: iam:PutUserPolicy
            params: {{PolicyDocument: {{Statement: [{{Action: "s3:*"}}]}}}}
            {FAULT}
    """)
    tags = [{"Key": "a", "Value": "4.10"}, {"Key": "b", "Value": "4.1"}]
    assert not fires(aws.iam.tag_user, UserName="u", Tags=tags)
    assert fires(aws.iam.tag_user, UserName="u", Tags=[tags[0], {"Key": "b", "Value": "4.10"}])
    for action, expected in [("s3:GetObject", True), ("iam:GetRole", False)]:
        policy = json.dumps({"Statement": [{"Effect": "Allow", "Action": action}]})
        request = {"UserName": "u", "PolicyName": "p", "PolicyDocument": policy}
        assert fires(aws.iam.put_user_policy, **request) == expected


def test_a_rule_uses_the_results_of_given(aws):
    aws.scenario("""
        given:
          - {call: iam:CreateUser, with: {UserName: a}, as: user}
        rules:
          - call: iam:GetUser
            params: {UserName: "${{ user.User.UserName }}"}
            error: {code: ServiceFailure, message: "lost ${{ user.User.Arn }}"}
    """)
    assert pattern_of(aws, "b") == "."
    with refused("ServiceFailure", "lost arn:aws:iam::123456789012:user/a"):
        aws.iam.get_user(UserName="a")


def test_a_document_in_given_becomes_json_with_its_look_ups(aws):
    aws.scenario("""
        given:
          - {call: iam:CreateUser, with: {UserName: a}, as: user}
          - call: iam:CreateRole
            with:
              RoleName: r
              AssumeRolePolicyDocument:
                Version: 2012-10-17
                Statement:
                  - Effect: Allow
                    Action: sts:AssumeRole
                    Principal: {AWS: "${{ user.User.Arn }}"}
    """)
    document = aws.iam.get_role(RoleName="r")["Role"]["AssumeRolePolicyDocument"]
    assert document["Statement"][0]["Principal"] == {"AWS": "arn:aws:iam::123456789012:user/a"}


@pytest.mark.parametrize(
    ("trigger", "names", "reason"),
    [
        (
            "params: {UserName: 'web-*'}",
            ["web", "web", "web"],
            'Nearest: iam:GetUser, 3 calls, where UserName was "web", not "web-*".',
        ),
        ("skip: 5", "aa", 'iam:GetUser, 2 calls, which "skip: 5" let through.'),
        ("after: iam:CreateRole", "a", "not armed: iam:CreateRole never succeeded."),
        ("after: iam:CreateUser, per: UserName", "b", "had not yet succeeded for that UserName."),
        ("after: iam:CreateUser, for: 5s", "a", '1 call, after "for: 5s" had run out.'),
        ("times: 1", "", "Nothing called iam:GetUser. Nearest: iam:CreateUser, 1 call."),
        ("params: {UserName: 'a b'}", ["a b"], "refused with ValidationError before the rules"),
    ],
)
def test_a_rule_that_never_fired_says_why(aws, trigger, names, reason):
    with_rule(aws, trigger)
    aws.iam.list_roles()
    aws.iam.create_user(UserName="a")
    aws.advance("1m")
    pattern_of(aws, names)
    verdict = aws.verify()
    assert not verdict["ok"]
    (problem,) = verdict["problems"]
    assert problem.startswith("rule 1 (")
    assert reason in problem


def test_a_shadowed_rule_names_the_one_that_took_its_calls(aws):
    aws.scenario(f"""
        rules:
          - {{call: 'iam:Get*', deny: true}}
          - {{call: iam:GetUser, {FAULT}}}
          - {{call: iam:GetUser, optional: true, {FAULT}}}
    """)
    pattern_of(aws, "a")
    (problem,) = aws.verify()["problems"]
    assert problem.startswith("rule 2 (")
    assert "iam:GetUser, 1 call, which rule 1 (" in problem


def test_a_near_miss_keeps_secrets(aws):
    aws.scenario(f"rules: [{{call: iam:CreateLoginProfile, params: {{Password: x}}, {FAULT}}}]")
    assert not fires(aws.iam.create_login_profile, UserName="a", Password="hunter2-hunter2")
    (problem,) = aws.verify()["problems"]
    assert "where Password was" in problem
    assert "hunter2" not in problem
