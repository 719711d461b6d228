import pytest
from support.errors import refused

ROLE = "arn:aws:iam::123456789012:role/studio"
CREATE = "resource: sagemaker:Domain, event: create"
FAILS = "states: [{status: Failed}]"
WORLD = """
existing: [vpc: vpc-0123456789abcdef0, subnet: subnet-0123456789abcdef0]
given:
  - call: iam:CreateRole
    with:
      RoleName: studio
      AssumeRolePolicyDocument:
        Statement:
          - {Effect: Allow, Action: sts:AssumeRole, Principal: {Service: sagemaker.amazonaws.com}}
    as: role
"""


def with_lifecycles(aws, *entries):
    aws.scenario(WORLD + "lifecycles:\n" + "".join(f"  - {{{entry}}}\n" for entry in entries))


def create(aws, name="a"):
    return aws.sagemaker.create_domain(
        DomainName=name,
        AuthMode="IAM",
        DefaultUserSettings={"ExecutionRole": ROLE},
        VpcId="vpc-0123456789abcdef0",
        SubnetIds=["subnet-0123456789abcdef0"],
    )["DomainId"]


def status(aws, domain):
    return aws.sagemaker.describe_domain(DomainId=domain)["Status"]


def test_a_state_lasts_for_its_reads_and_the_last_one_stays(aws):
    reason = "'no ${{ role.Role.RoleName }}'"
    with_lifecycles(
        aws,
        f"{CREATE}, states: [{{status: Pending, for: 2 reads}}, "
        f"{{status: Failed, for: 1 read, reason: {reason}, set: {{Url: 4.10}}}}]",
    )
    domain = create(aws)
    aws.advance("24h")
    assert [status(aws, domain) for _ in range(4)] == ["Pending", "Pending", "Failed", "Failed"]
    described = aws.sagemaker.describe_domain(DomainId=domain)
    assert (described["FailureReason"], described["Url"]) == ("no studio", "4.10")


def test_a_state_lasts_for_its_duration(aws):
    with_lifecycles(aws, f"{CREATE}, states: [{{status: Pending, for: 200s}}, {{status: Failed}}]")
    domain = create(aws)
    aws.advance("199s")
    assert {status(aws, domain) for _ in range(5)} == {"Pending"}
    aws.advance("1s")
    assert status(aws, domain) == "Failed"


def test_gone_ends_the_resource(aws):
    states = "[{status: Deleting, for: 1h}, {gone: true}]"
    with_lifecycles(aws, f"resource: sagemaker:Domain, event: delete, states: {states}")
    domain = create(aws)
    aws.advance("1h")
    aws.sagemaker.delete_domain(DomainId=domain)
    aws.advance("59m")
    assert status(aws, domain) == "Deleting"
    aws.advance("1m")
    with refused("ResourceNotFound"):
        status(aws, domain)


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("optional: true", "xxx"),
        ("times: 1", "x.."),
        ("skip: 1, times: 1", ".x."),
        ("params: {DomainName: 'c*'}", "..x"),
    ],
)
def test_selectors_pick_among_the_calls_that_cause_the_event(aws, selector, expected):
    with_lifecycles(aws, f"{CREATE}, {selector}, {FAILS}")
    domains = [create(aws, name) for name in "abc"]
    aws.advance("1h")
    marks = {"Failed": "x", "InService": "."}
    assert "".join(marks[status(aws, domain)] for domain in domains) == expected


def test_entries_for_one_event_follow_one_another(aws):
    with_lifecycles(aws, f"{CREATE}, times: 1, {FAILS}", f"{CREATE}, states: [{{status: Pending}}]")
    domains = [create(aws, name) for name in "ab"]
    aws.advance("24h")
    assert [status(aws, domain) for domain in domains] == ["Failed", "Pending"]


def test_a_call_that_changed_nothing_is_not_counted(aws):
    aws.scenario(
        WORLD
        + "rules: [{call: sagemaker:CreateDomain, times: 1, ignore: true}]\n"
        + f"lifecycles: [{{{CREATE}, times: 1, {FAILS}}}]"
    )
    create(aws)
    assert not aws.verify()["ok"]
    assert status(aws, create(aws)) == "Failed"
    assert aws.verify()["ok"]


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        ([f"{CREATE}, skip: 3"], 'sagemaker:Domain create, 1 call, which "skip: 3" let through.'),
        ([f"{CREATE}, params: {{DomainName: b}}"], 'where DomainName was "a", not "b".'),
        ([CREATE, CREATE], "which lifecycle 1 ("),
        (["resource: sagemaker:Domain, event: update"], 'the event "update". Nearest: create.'),
    ],
)
def test_a_lifecycle_that_never_fired_says_why(aws, entries, reason):
    with_lifecycles(aws, *[f"{entry}, {FAILS}" for entry in entries])
    create(aws)
    (problem,) = aws.verify()["problems"]
    assert reason in problem
