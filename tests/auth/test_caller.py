"""A scenario's `caller`: what each call needs, and how each service says no."""

import json

import pytest
from support.errors import refused
from support.iam import READ_S3, TRUST_EC2, make_role, script
from support.server import ACCOUNT

IAM = f"arn:aws:iam::{ACCOUNT}"
TEAM = [{"Key": "team", "Value": "web"}]


def statement(action, resource="*", effect="Allow", **elements):
    return {"Effect": effect, "Action": action, "Resource": resource, **elements}


def caller(aws, *statements, given=(), **more):
    script(aws, given=list(given), caller={"policies": [{"Statement": list(statements)}], **more})


def given_role(name, **members):
    members = {"RoleName": name, "AssumeRolePolicyDocument": TRUST_EC2, **members}
    return {"call": "iam:CreateRole", "with": members}


def test_a_call_that_no_policy_allows_is_denied_and_changes_nothing(aws):
    caller(aws, statement("iam:List*"))
    with refused(
        "AccessDenied",
        f"User: {IAM}:user/squall is not authorized to perform: iam:CreateRole on resource: "
        f"{IAM}:role/web because no identity-based policy allows the iam:CreateRole action",
        status=403,
    ):
        make_role(aws.iam)
    assert aws.iam.list_roles()["Roles"] == []
    assert aws.sts.get_caller_identity()["Account"] == ACCOUNT


def test_an_explicit_deny_wins(aws):
    caller(aws, statement("*"), statement("IAM:getrole", effect="Deny"), given=[given_role("web")])
    with refused("AccessDenied", "role web with an explicit deny in an identity-based policy"):
        aws.iam.get_role(RoleName="web")


def test_not_action_and_not_resource(aws):
    caller(aws, {"Effect": "Allow", "NotAction": "iam:Delete*", "NotResource": f"{IAM}:role/db"})
    make_role(aws.iam, "web")
    with refused("AccessDenied"):
        make_role(aws.iam, "db")
    with refused("AccessDenied"):
        aws.iam.delete_role(RoleName="web")


def test_a_resource_is_checked_by_its_stored_arn_and_else_by_the_request(aws):
    roles = [given_role("web", Path="/app/"), given_role("db")]
    caller(aws, statement("iam:GetRole", [f"{IAM}:role/app/*", f"{IAM}:role/gone"]), given=roles)
    assert aws.iam.get_role(RoleName="WEB")["Role"]["Path"] == "/app/"
    with refused("AccessDenied", "on resource: role db"):
        aws.iam.get_role(RoleName="db")
    with refused("NoSuchEntity"):
        aws.iam.get_role(RoleName="gone")
    with refused("AccessDenied"):
        aws.iam.get_role(RoleName="other")


def test_a_role_that_a_trust_policy_names_needs_no_permission(aws):
    caller(aws, statement("iam:*", f"{IAM}:role/web"), given=[given_role("db")])
    trust = TRUST_EC2.replace('"Service": "ec2.amazonaws.com"', f'"AWS": "{IAM}:role/db"')
    make_role(aws.iam, AssumeRolePolicyDocument=trust)
    assert "role/db" in json.dumps(aws.iam.get_role(RoleName="web")["Role"], default=str)


def test_a_boundary_limits_the_policies(aws):
    caller(aws, statement("*"), boundary={"Statement": [statement("iam:List*")]})
    assert aws.iam.list_users()["Users"] == []
    with refused("AccessDenied", "because no permissions boundary allows the iam:CreateUser"):
        aws.iam.create_user(UserName="ann")


def test_policy_variables(aws):
    caller(aws, statement("iam:CreateRole", f"{IAM}:role/${{aws:username}}-*"))
    make_role(aws.iam, "squall-web")
    with refused("AccessDenied"):
        make_role(aws.iam, "ann-web")


def test_conditions_on_request_and_resource_tags(aws):
    caller(
        aws,
        statement(
            ["iam:CreateRole", "iam:TagRole"],
            Condition={"StringEquals": {"aws:RequestTag/team": "web"}},
        ),
        statement("iam:DeleteRole", Condition={"StringEquals": {"aws:ResourceTag/team": "web"}}),
        given=[given_role("untagged")],
    )
    with refused("AccessDenied"):
        make_role(aws.iam)
    make_role(aws.iam, Tags=TEAM)
    aws.iam.delete_role(RoleName="web")
    with refused("AccessDenied"):
        aws.iam.delete_role(RoleName="untagged")


def test_conditions_on_a_services_own_keys_and_on_the_region(aws):
    caller(
        aws,
        statement("iam:AttachRolePolicy", Condition={"ArnLike": {"iam:PolicyARN": READ_S3}}),
        statement("sagemaker:*", Condition={"StringEquals": {"aws:RequestedRegion": "eu-west-1"}}),
        given=[given_role("web")],
    )
    aws.iam.attach_role_policy(RoleName="web", PolicyArn=READ_S3)
    with refused("AccessDenied"):
        aws.iam.attach_role_policy(RoleName="web", PolicyArn=READ_S3.replace("ReadOnly", "Full"))
    assert aws.client("sagemaker", "eu-west-1").list_domains()["Domains"] == []
    with refused("AccessDeniedException"):
        aws.sagemaker.list_domains()


def test_a_condition_sees_the_boundary_of_the_request_or_of_the_role(aws):
    bounded = {"StringEquals": {"iam:PermissionsBoundary": READ_S3}}
    caller(aws, statement("iam:*", Condition=bounded), given=[given_role("free")])
    make_role(aws.iam, PermissionsBoundary=READ_S3)
    aws.iam.attach_role_policy(RoleName="web", PolicyArn=READ_S3)
    with refused("AccessDenied"):
        aws.iam.attach_role_policy(RoleName="free", PolicyArn=READ_S3)


def test_a_create_with_tags_needs_the_tagging_permission(aws):
    caller(aws, statement(["iam:CreateRole", "wafv2:CreateIPSet"]))
    make_role(aws.iam, "plain")
    with refused("AccessDenied", "perform: iam:TagRole"):
        make_role(aws.iam, Tags=TEAM)
    with refused(
        "AccessDeniedException",
        f"wafv2:TagResource on resource: arn:aws:wafv2:us-east-1:{ACCOUNT}:regional/ipset/bad/* ",
    ):
        aws.wafv2.create_ip_set(
            Name="bad", Scope="REGIONAL", IPAddressVersion="IPV4", Addresses=[], Tags=TEAM
        )


def test_passing_a_role_needs_permission(aws):
    to_sagemaker = {"StringEquals": {"iam:PassedToService": "sagemaker.amazonaws.com"}}
    caller(
        aws,
        statement(["sagemaker:*", "iam:*InstanceProfile"]),
        statement("iam:PassRole", f"{IAM}:role/web", Condition=to_sagemaker),
        given=[given_role("web"), given_role("db")],
    )
    with refused("AccessDeniedException", f"iam:PassRole on resource: {IAM}:role/db"):
        aws.sagemaker.create_image(ImageName="first", RoleArn=f"{IAM}:role/db")
    aws.iam.create_instance_profile(InstanceProfileName="host")
    with refused("AccessDenied", f"iam:PassRole on resource: {IAM}:role/web"):
        aws.iam.add_role_to_instance_profile(InstanceProfileName="host", RoleName="web")
    assert aws.sagemaker.create_image(ImageName="first", RoleArn=f"{IAM}:role/web")["ImageArn"]


def test_s3_actions_have_their_own_names(aws):
    caller(
        aws,
        statement("s3:ListBucket", "arn:aws:s3:::files"),
        statement("s3:PutObject", "arn:aws:s3:::files/public/*"),
        given=[{"call": "s3:CreateBucket", "with": {"Bucket": "files"}}],
    )
    aws.s3.put_object(Bucket="files", Key="public/a", Body=b"a")
    assert aws.s3.list_objects_v2(Bucket="files")["KeyCount"] == 1
    with refused("AccessDenied", 's3:PutObject on resource: "arn:aws:s3:::files/private/a"'):
        aws.s3.put_object(Bucket="files", Key="private/a", Body=b"a")


@pytest.mark.parametrize(
    ("service", "operation", "code", "status", "words"),
    [
        ("iam", "list_roles", "AccessDenied", 403, "perform: iam:ListRoles because no"),
        ("elbv2", "describe_load_balancers", "AccessDenied", 403, "elasticloadbalancing:Describe"),
        ("servicecatalog", "list_portfolios", "AccessDeniedException", 400, "servicecatalog:List"),
        ("ec2", "describe_regions", "UnauthorizedOperation", 403, "You are not authorized"),
        ("s3", "list_buckets", "AccessDenied", 403, "s3:ListAllMyBuckets"),
    ],
)
def test_a_deny_rule_and_a_caller_get_the_services_words(
    aws, service, operation, code, status, words
):
    messages = set()
    for sections in {"caller": {"policies": []}}, {"rules": [{"call": "*:*", "deny": True}]}:
        script(aws, **sections)
        with refused(code, words, status) as caught:
            getattr(aws.client(service), operation)()
        messages.add(caught.value.response["Error"]["Message"])
    assert len(messages) == 1


def test_a_denied_call_does_not_use_up_a_rule(aws):
    script(
        aws,
        caller={"policies": [{"Statement": [statement("iam:ListUsers")]}]},
        rules=[{"call": "iam:List*", "times": 1, "error": "Throttling"}],
    )
    with refused("AccessDenied"):
        aws.iam.list_roles()
    with refused("Throttling"):
        aws.iam.list_users()
