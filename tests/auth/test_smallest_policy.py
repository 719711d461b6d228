import pytest
from botocore.exceptions import ClientError
from support.errors import refused
from support.iam import READ_S3, make_role, script
from support.server import ACCOUNT


def work(aws, suffix):
    name = f"terraform-{suffix}"
    role = make_role(aws.iam, name, Tags=[{"Key": "team", "Value": "web"}])
    aws.iam.attach_role_policy(RoleName=name, PolicyArn=READ_S3)
    aws.sagemaker.create_image(ImageName="base", RoleArn=role["Arn"])
    made = aws.servicecatalog.create_portfolio(DisplayName=name, ProviderName="me")
    aws.servicecatalog.describe_portfolio(Id=made["PortfolioDetail"]["Id"])
    aws.iam.list_roles()
    aws.sts.get_caller_identity()


@pytest.fixture
def policy(aws):
    work(aws, "20260102030405060700000001")
    return aws.admin("GET", "policy")


def test_it_lists_each_action_on_its_resources(policy):
    assert [(entry["Action"], entry["Resource"]) for entry in policy["Statement"]] == [
        (
            ["iam:AttachRolePolicy", "iam:CreateRole", "iam:PassRole", "iam:TagRole"],
            [f"arn:aws:iam::{ACCOUNT}:role/terraform-*"],
        ),
        (["iam:ListRoles"], ["*"]),
        (["sagemaker:CreateImage"], [f"arn:aws:sagemaker:us-east-1:{ACCOUNT}:image/base"]),
        (
            ["servicecatalog:CreatePortfolio", "servicecatalog:DescribePortfolio"],
            [f"arn:aws:catalog:us-east-1:{ACCOUNT}:portfolio/*"],
        ),
    ]


def test_it_allows_the_same_work_under_new_names_and_no_more(aws, policy):
    script(aws, caller={"policies": [policy]})
    work(aws, "2026030405060708090000000a")
    with refused("AccessDenied"):
        make_role(aws.iam, "other")


def test_no_action_of_it_can_be_left_out(aws, policy):
    for action in [action for entry in policy["Statement"] for action in entry["Action"]]:
        deny = {"Statement": [{"Effect": "Deny", "Action": action, "Resource": "*"}]}
        script(aws, caller={"policies": [policy, deny]})
        with pytest.raises(ClientError, match=f"perform: {action} "):
            work(aws, "20260102030405060700000001")
