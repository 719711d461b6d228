"""What a template's resources become in the emulated S3 and IAM."""

import re

import pytest
from support.catalog import as_dict
from support.errors import refused
from support.iam import READ_S3, make_role, pluck

ROLE = """
    Parameters:
      Policy: {Type: String, Default: "arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess"}
      Path: {Type: String, Default: /apps/}
    Resources:
      Role:
        Type: AWS::IAM::Role
        Properties:
          RoleName: worker
          Path: !Ref Path
          MaxSessionDuration: 7200
          AssumeRolePolicyDocument:
            Version: 2012-10-17
            Statement:
              - {Effect: Allow, Action: sts:AssumeRole, Principal: {Service: ec2.amazonaws.com}}
          ManagedPolicyArns: [!Ref Policy]
          Policies:
            - PolicyName: logs
              PolicyDocument:
                Statement: [{Effect: Allow, Action: s3:PutObject, Resource: !GetAtt Store.Arn}]
      Store:
        Type: AWS::S3::Bucket
        Properties:
          BucketName: logs
          VersioningConfiguration: {Status: Enabled}
          Tags: [{Key: kind, Value: logs}]
    Outputs:
      Arn: {Value: !GetAtt Role.Arn}
      Id: {Value: !GetAtt Role.RoleId}
"""


def attached(iam):
    return pluck(
        iam.list_attached_role_policies(RoleName="worker")["AttachedPolicies"], "PolicyArn"
    )


def test_roles_and_buckets_appear_as_declared_and_go_with_the_stack(catalog, aws):
    one = catalog.launch(ROLE)
    role = aws.iam.get_role(RoleName="worker")["Role"]
    assert one.outputs == {"Arn": role["Arn"], "Id": role["RoleId"]}
    assert (role["MaxSessionDuration"], attached(aws.iam)) == (7200, [READ_S3])
    inline = aws.iam.get_role_policy(RoleName="worker", PolicyName="logs")["PolicyDocument"]
    assert inline["Statement"][0]["Resource"] == "arn:aws:s3:::logs"
    assert aws.s3.get_bucket_versioning(Bucket="logs")["Status"] == "Enabled"
    assert as_dict(aws.s3.get_bucket_tagging(Bucket="logs")["TagSet"]) == {"kind": "logs"}
    one.terminate().settled()
    assert (aws.iam.list_roles()["Roles"], catalog.buckets()) == ([], set())


def test_a_failed_launch_removes_what_it_had_made(catalog, aws):
    make_role(aws.iam, "worker")
    assert "worker already exists" in catalog.launch(ROLE).reason
    assert catalog.buckets() == set()
    assert pluck(aws.iam.list_roles()["Roles"], "Path") == ["/"]


def test_a_failed_change_in_place_is_undone(catalog, aws):
    one = catalog.launch(ROLE)
    one.update({"Policy": "arn:aws:iam::123456789012:policy/missing"}).settled()
    assert "failed to update: [Role]" in one.reason
    assert attached(aws.iam) == [READ_S3]
    other = "arn:aws:iam::aws:policy/IAMReadOnlyAccess"
    one.update({"Policy": other}).settled()
    assert attached(aws.iam) == [other]


def test_a_resource_with_a_fixed_name_cannot_be_replaced(catalog, aws):
    one = catalog.launch(ROLE).update({"Path": "/jobs/"}).settled()
    assert "custom-named resource requires replacing. Rename worker" in one.reason
    assert aws.iam.get_role(RoleName="worker")["Role"]["Path"] == "/apps/"


def test_a_generated_name_survives_an_update(catalog):
    one = catalog.launch({"Resources": {"Store": {"Type": "AWS::S3::Bucket"}}})
    (name,) = catalog.buckets()
    assert re.fullmatch(f"sc-123456789012-{one.id}-store-[0-9a-z]{{12}}", name)
    one.update().settled()
    assert catalog.buckets() == {name}


def test_a_condition_adds_and_removes_a_resource(catalog, aws):
    template = """
        Parameters:
          Keep: {Type: String}
        Conditions:
          Wanted: !Equals [!Ref Keep, true]
        Resources:
          Store: {Type: AWS::S3::Bucket, Condition: Wanted, Properties: {BucketName: logs}}
    """
    one = catalog.launch(template, Keep="true")
    assert catalog.buckets() == {"logs"}
    one.update({"Keep": "false"}).settled()
    with refused("404"):
        aws.s3.head_bucket(Bucket="logs")


@pytest.mark.parametrize(
    ("policy", "left"),
    [("DeletionPolicy", {"second"}), ("UpdateReplacePolicy", {"first"})],
)
def test_a_retained_resource_is_left_behind(catalog, policy, left):
    bucket = {"Type": "AWS::S3::Bucket", "Properties": {"BucketName": {"Ref": "Name"}}}
    template = {
        "Parameters": {"Name": {"Type": "String"}},
        "Resources": {"Store": {**bucket, policy: "Retain"}},
    }
    catalog.launch(template, Name="first").update(
        {"Name": "second"}
    ).settled().terminate().settled()
    assert catalog.buckets() == left


def test_other_types_get_an_id_that_changes_on_replacement(catalog, sc):
    template = """
        Parameters:
          Image: {Type: String}
          Size: {Type: String, Default: t3.micro}
        Resources:
          Host:
            Type: AWS::EC2::Instance
            Properties: {ImageId: !Ref Image, InstanceType: !Ref Size}
          Board: {Type: AWS::CloudWatch::Dashboard, Properties: {DashboardName: health}}
        Outputs:
          Id: {Value: !Ref Host}
    """
    one = catalog.launch(template, Image="ami-1")
    first = one.outputs
    assert re.fullmatch("i-[0-9a-f]{17}", first["Id"])
    assert one.update({"Image": "ami-1", "Size": "t3.large"}).settled().outputs == first
    assert one.update({"Image": "ami-2"}).settled().outputs != first
    described = sc.describe_provisioned_product(Id=one.id)
    assert described["CloudWatchDashboards"] == [{"Name": "health"}]
