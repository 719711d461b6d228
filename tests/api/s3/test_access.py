"""What a bucket's policy and ACLs let another account do."""

import pytest
from support.errors import refused
from support.iam import OTHER_ACCOUNT, document, pluck

STORE = {"Bucket": "store"}


@pytest.fixture
def theirs(aws, s3):
    for key in ("shared/a", "private"):
        s3.put_object(**STORE, Key=key, Body=b"text")
    return aws.client("s3", account=OTHER_ACCOUNT)


def share(s3, action, account=OTHER_ACCOUNT):
    statement = {"Effect": "Allow", "Principal": {"AWS": f"arn:aws:iam::{account}:root"}}
    statement |= {"Action": action, "Resource": "arn:aws:s3:::store/shared/*"}
    s3.put_bucket_policy(**STORE, Policy=document(statement))


def test_a_policy_allows_only_its_principals_actions_and_keys(s3, theirs):
    share(s3, "s3:GetObject", "333333333333")
    with refused("AccessDenied"):
        theirs.get_object(**STORE, Key="shared/a")
    share(s3, "s3:GetObject")
    assert theirs.get_object(**STORE, Key="shared/a")["Body"].read() == b"text"
    with refused("AccessDenied"):
        theirs.get_object(**STORE, Key="private")
    with refused("AccessDenied"):
        theirs.put_object(**STORE, Key="shared/a")
    with refused("AccessDenied"):
        theirs.delete_bucket_policy(**STORE)


def test_a_copy_needs_to_read_its_source(s3, theirs):
    share(s3, "s3:GetObject")
    theirs.create_bucket(Bucket="copies")
    theirs.copy_object(Bucket="copies", Key="a", CopySource="store/shared/a")
    with refused("AccessDenied"):
        theirs.copy_object(Bucket="copies", Key="shared/a", CopySource="store/private")


def test_each_key_of_a_batch_is_checked(s3, theirs):
    share(s3, "s3:DeleteObject")
    keys = [{"Key": "shared/a"}, {"Key": "private"}]
    answer = theirs.delete_objects(**STORE, Delete={"Objects": keys})
    assert pluck(answer["Errors"], "Code") == ["AccessDenied"]
    assert pluck(s3.list_objects_v2(**STORE)["Contents"], "Key") == ["private"]


def test_a_grant_allows_only_its_permission(s3, theirs):
    s3.delete_bucket_ownership_controls(**STORE)
    grant = {"GrantRead": f"id={theirs.list_buckets()['Owner']['ID']}"}
    s3.put_bucket_acl(**STORE, **grant)
    s3.put_object_acl(**STORE, Key="shared/a", **grant)
    assert theirs.list_objects_v2(**STORE)["KeyCount"] == 2
    assert theirs.get_object(**STORE, Key="shared/a")["Body"].read() == b"text"
    with refused("AccessDenied"):
        theirs.get_object(**STORE, Key="private")
    with refused("AccessDenied"):
        theirs.put_object(**STORE, Key="new")
