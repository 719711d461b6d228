import pytest
from support.errors import refused
from support.iam import READ_S3, pluck
from support.server import ACCOUNT


def test_the_default_caller_is_a_user_with_no_record(iam):
    assert iam.get_user()["User"]["Arn"] == f"arn:aws:iam::{ACCOUNT}:user/squall"
    assert iam.get_user(UserName="squall")["User"] == iam.get_user()["User"]
    assert iam.list_users()["Users"] == iam.list_access_keys()["AccessKeyMetadata"] == []


def test_membership(iam, ann):
    iam.create_group(GroupName="ops", Path="/teams/")
    iam.create_group(GroupName="empty")
    for _ in range(2):
        iam.add_user_to_group(**ann, GroupName="OPS")
    assert pluck(iam.get_group(GroupName="ops")["Users"], "UserName") == ["ann"]
    assert pluck(iam.list_groups_for_user(**ann)["Groups"], "GroupName") == ["ops"]
    assert pluck(iam.list_groups(PathPrefix="/teams/")["Groups"], "GroupName") == ["ops"]
    with refused("DeleteConflict", "must remove users from group first"):
        iam.delete_group(GroupName="ops")
    with refused("DeleteConflict", "must remove users from group first"):
        iam.delete_user(**ann)
    iam.remove_user_from_group(**ann, GroupName="ops")
    iam.delete_group(GroupName="ops")
    iam.delete_user(**ann)
    assert pluck(iam.list_groups()["Groups"], "GroupName") == ["empty"]
    assert iam.list_users()["Users"] == []


def test_ten_groups_at_most(iam, ann):
    for number in range(11):
        iam.create_group(GroupName=f"g{number}")
    for number in range(10):
        iam.add_user_to_group(**ann, GroupName=f"g{number}")
    with refused("LimitExceeded", "GroupsPerUser: 10"):
        iam.add_user_to_group(**ann, GroupName="g10")


def test_a_renamed_user_or_group_keeps_everything(iam, ann):
    before = iam.get_user(**ann)["User"]
    iam.create_group(GroupName="ops")
    iam.add_user_to_group(**ann, GroupName="ops")
    iam.attach_user_policy(**ann, PolicyArn=READ_S3)
    iam.create_access_key(**ann)
    iam.update_user(**ann, NewUserName="bea", NewPath="/staff/")
    iam.update_group(GroupName="ops", NewGroupName="sre")

    after = iam.get_user(UserName="bea")["User"]
    assert after["Arn"] == f"arn:aws:iam::{ACCOUNT}:user/staff/bea"
    assert after["UserId"] == before["UserId"]
    assert pluck(iam.get_group(GroupName="sre")["Users"], "UserName") == ["bea"]
    keys = iam.list_access_keys(UserName="bea")["AccessKeyMetadata"]
    assert pluck(keys, "UserName") == ["bea"]
    users = iam.list_entities_for_policy(PolicyArn=READ_S3, EntityFilter="User")["PolicyUsers"]
    assert pluck(users, "UserName") == ["bea"]
    iam.create_user(**ann)
    assert iam.list_access_keys(**ann)["AccessKeyMetadata"] == []


def test_a_rename_cannot_take_a_name_but_can_change_its_case(iam, ann):
    iam.create_user(UserName="bea")
    with refused("EntityAlreadyExists", "User with name BEA already exists."):
        iam.update_user(**ann, NewUserName="BEA")
    iam.update_user(**ann, NewUserName="Ann")
    assert pluck(iam.list_users()["Users"], "UserName") == ["Ann", "bea"]


@pytest.mark.parametrize(
    ("operation", "members", "chore"),
    [
        ("create_login_profile", {"Password": "Correct-horse-1"}, "delete login profile"),
        ("create_access_key", {}, "delete access keys"),
        (
            "create_service_specific_credential",
            {"ServiceName": "codecommit.amazonaws.com"},
            "remove referenced objects",
        ),
    ],
)
def test_a_user_with_credentials_cannot_be_deleted(iam, ann, operation, members, chore):
    getattr(iam, operation)(**ann, **members)
    with refused("DeleteConflict", f"Cannot delete entity, must {chore} first."):
        iam.delete_user(**ann)
