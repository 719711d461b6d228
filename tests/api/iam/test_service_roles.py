"""Roles that AWS shapes: service-linked roles, and roles from templates."""

import pytest
from support.errors import refused
from support.iam import READ_S3, allow, make_role, pluck, script, trusting
from support.server import ACCOUNT

ECS = {"AWSServiceName": "ecs.amazonaws.com"}
ECS_ROLE = {"RoleName": "AWSServiceRoleForECS"}


def deletion_status(iam, task):
    return iam.get_service_linked_role_deletion_status(DeletionTaskId=task["DeletionTaskId"])


def test_a_service_linked_role_comes_from_its_service(iam):
    role = iam.create_service_linked_role(**ECS)["Role"]
    assert role["Arn"] == (
        f"arn:aws:iam::{ACCOUNT}:role/aws-service-role/ecs.amazonaws.com/AWSServiceRoleForECS"
    )
    policies = iam.list_attached_role_policies(**ECS_ROLE)["AttachedPolicies"]
    assert pluck(policies, "PolicyName") == ["AmazonECSServiceRolePolicy"]
    with refused("InvalidInput", "has been taken in this account"):
        iam.create_service_linked_role(**ECS)
    with refused("InvalidInput", "Custom suffix is not allowed"):
        iam.create_service_linked_role(**ECS, CustomSuffix="two")
    with refused("AccessDenied", "Cannot find Service Linked Role template for example.com"):
        iam.create_service_linked_role(AWSServiceName="example.com")


@pytest.mark.parametrize(
    ("service", "name"), [("autoscaling", "AutoScaling_a"), ("new-thing", "NewThing_a")]
)
def test_role_names(iam, service, name):
    created = iam.create_service_linked_role(
        AWSServiceName=f"{service}.amazonaws.com", CustomSuffix="a"
    )
    assert created["Role"]["RoleName"] == f"AWSServiceRoleFor{name}"


def test_only_its_description_and_tags_can_change(iam):
    iam.create_service_linked_role(**ECS)
    iam.update_role(**ECS_ROLE, Description="ours")
    assert iam.get_role(**ECS_ROLE)["Role"]["Description"] == "ours"
    with refused("UnmodifiableEntity", "only modifiable by AWS"):
        iam.attach_role_policy(**ECS_ROLE, PolicyArn=READ_S3)
    with refused("UnmodifiableEntity"):
        iam.delete_role(**ECS_ROLE)


def test_the_role_goes_when_its_task_succeeds(iam):
    iam.create_service_linked_role(**ECS)
    task = iam.delete_service_linked_role(**ECS_ROLE)
    assert len(iam.list_roles()["Roles"]) == 1
    assert [deletion_status(iam, task)["Status"] for _ in range(2)] == ["IN_PROGRESS", "SUCCEEDED"]
    assert iam.list_roles()["Roles"] == []
    make_role(iam)
    with refused("NoSuchEntity", "not a service-linked role"):
        iam.delete_service_linked_role(RoleName="web")


def test_the_role_stays_when_its_task_fails(aws):
    states = [{"status": "FAILED", "reason": "A cluster uses it."}]
    resource = "iam:ServiceLinkedRoleDeletion"
    script(aws, lifecycles=[{"resource": resource, "event": "create", "states": states}])
    aws.iam.create_service_linked_role(**ECS)
    task = aws.iam.delete_service_linked_role(**ECS_ROLE)
    assert deletion_status(aws.iam, task)["Reason"] == {"Reason": "A cluster uses it."}
    assert len(aws.iam.list_roles()["Roles"]) == 1


TEMPLATE = {"TemplateArn": "arn:aws:iam::aws:role-template/reader:1"}
READER = TEMPLATE | {
    "MinorVersion": 2,
    "RoleNamePattern": "reader-@{Team}",
    "AssumeRolePolicyDocumentTemplate": trusting(Service="@{Service}.amazonaws.com"),
    "InlinePolicyTemplates": [
        {"PolicyName": "buckets", "PolicyDocument": allow(Resource="arn:aws:s3:::@{Buckets}/*")}
    ],
    "ManagedPolicyArns": [READ_S3],
    "ParametersDefinition": [
        {"Name": "Team", "Type": "String", "IsRequired": True},
        {"Name": "Service", "Type": "String", "DefaultValue": "lambda"},
        {"Name": "Buckets", "Type": "StringList"},
    ],
}


def acquire(iam, **values):
    replacements = {name: {"Values": given} for name, given in values.items()}
    return iam.acquire_role(**TEMPLATE, ReplacementValues=replacements)["Role"]


def test_a_role_from_a_template(aws):
    script(aws, settings={"iam:RoleTemplates": [READER]})
    version = aws.iam.get_role_template_version(**TEMPLATE)["RoleTemplateVersion"]
    assert (version["DefaultMinorVersion"], version["Enabled"]) == (2, True)
    role = acquire(aws.iam, Team=["ml"], Buckets=["a", "b"])
    assert role["SourceRoleTemplate"] == TEMPLATE | {"TemplateMinorVersion": 2}
    [trust] = role["AssumeRolePolicyDocument"]["Statement"]
    assert trust["Principal"] == {"Service": "lambda.amazonaws.com"}
    inline = aws.iam.get_role_policy(RoleName="reader-ml", PolicyName="buckets")["PolicyDocument"]
    assert inline["Statement"][0]["Resource"] == ["arn:aws:s3:::a/*", "arn:aws:s3:::b/*"]
    assert aws.iam.get_policy(PolicyArn=READ_S3)["Policy"]["AttachmentCount"] == 1
    with refused("NameConflict", status=409):
        acquire(aws.iam, Team=["ml"])
    with refused("InvalidInput", "required for parameter Team"):
        acquire(aws.iam)
    with refused("InvalidInput", "no parameter Colour"):
        acquire(aws.iam, Team=["ops"], Colour=["red"])


def test_missing_and_disabled_templates(aws):
    script(aws, settings={"iam:RoleTemplates": [READER | {"Enabled": False}]})
    with refused("NoSuchEntity"):
        aws.iam.get_role_template_version(**TEMPLATE, MinorVersion=1)
    with refused("RoleTemplateDisabled"):
        acquire(aws.iam, Team=["ml"])


def test_a_strict_server_knows_only_the_listed_services(strict_aws):
    with refused("AccessDenied", "Cannot find Service Linked Role template"):
        strict_aws.iam.create_service_linked_role(AWSServiceName="new-thing.amazonaws.com")
