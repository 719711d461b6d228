"""Every effect, on a service of each wire protocol."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from time import sleep

import pytest
from botocore.exceptions import ConnectionClosedError
from support.errors import refused


@dataclass
class Things:
    """A kind of resource with a write that adds one, and a listing of their names."""

    write: str
    listing: str
    add: Callable
    items: str
    name: str
    error: tuple
    denied: str
    request: dict

    def page(self, aws):
        service, operation = self.listing.split(":")
        client = aws.client(service)
        (method,) = [m for m, o in client.meta.method_to_api_mapping.items() if o == operation]
        return getattr(client, method)(**self.request)

    def names(self, aws):
        return [item.get(self.name) for item in self.page(aws).get(self.items, [])]


IP_SET = {"Scope": "REGIONAL", "IPAddressVersion": "IPV4", "Addresses": []}


def add_ip_set_through_cloud_control(aws, name):
    state = json.dumps({"Name": name, **IP_SET})
    aws.cloudcontrol.create_resource(TypeName="AWS::WAFv2::IPSet", DesiredState=state)


PROTOCOLS = {
    "query": Things(
        "iam:CreateUser",
        "iam:ListUsers",
        lambda aws, name: aws.iam.create_user(UserName=name),
        "Users",
        "UserName",
        ("ConcurrentModification", 409),
        "AccessDenied",
        {},
    ),
    "ec2 query": Things(
        "ec2:CreateVpc",
        "ec2:DescribeVpcs",
        lambda aws, name: aws.ec2.create_vpc(CidrBlock=f"10.{ord(name[-1])}.0.0/16"),
        "Vpcs",
        "CidrBlock",
        ("VpcLimitExceeded", 400),
        "UnauthorizedOperation",
        {"Filters": [{"Name": "is-default", "Values": ["false"]}]},
    ),
    "json 1.0": Things(
        "cloudcontrol:CreateResource",
        "cloudcontrol:ListResourceRequests",
        add_ip_set_through_cloud_control,
        "ResourceRequestStatusSummaries",
        "RequestToken",
        ("ConcurrentOperationException", 400),
        "AccessDeniedException",
        {},
    ),
    "json 1.1": Things(
        "wafv2:CreateIPSet",
        "wafv2:ListIPSets",
        lambda aws, name: aws.wafv2.create_ip_set(Name=name, **IP_SET),
        "IPSets",
        "Name",
        ("WAFLimitsExceededException", 400),
        "AccessDeniedException",
        {"Scope": "REGIONAL"},
    ),
    "rest xml": Things(
        "s3:CreateBucket",
        "s3:ListBuckets",
        lambda aws, name: aws.s3.create_bucket(Bucket=name),
        "Buckets",
        "Name",
        ("BucketAlreadyExists", 409),
        "AccessDenied",
        {},
    ),
}


@pytest.fixture(params=PROTOCOLS)
def things(request):
    return PROTOCOLS[request.param]


def with_rule(aws, call, rest):
    aws.scenario(f"rules: [{{call: {call}, {rest}}}]")


def add_two(aws, things):
    things.add(aws, "thing-a")
    things.add(aws, "thing-b")


def test_error_has_the_status_of_the_model_and_changes_nothing(aws, things):
    code, status = things.error
    with_rule(aws, things.write, f"error: {code}")
    with refused(code, "Injected by rule 1", status):
        things.add(aws, "thing-a")
    assert things.names(aws) == []
    assert aws.verify()["ok"]


def test_error_with_commit_makes_the_change_first(aws, things):
    with_rule(aws, things.write, "error: {code: Odd, status: 418, message: <a> & b, commit: true}")
    with refused("Odd", "<a> & b", 418):
        things.add(aws, "thing-a")
    assert len(things.names(aws)) == 1


def test_error_takes_the_name_of_a_shape(aws):
    with_rule(aws, "iam:ListUsers", "error: NoSuchEntityException")
    with refused("NoSuchEntity", status=404):
        aws.iam.list_users()


def test_deny(aws, things):
    with_rule(aws, things.write, "deny: true")
    with refused(things.denied, "not authorized"):
        things.add(aws, "thing-a")
    assert things.names(aws) == []


def test_ignore(aws, things):
    with_rule(aws, things.write, "ignore: true, times: 1")
    add_two(aws, things)
    assert len(things.names(aws)) == 1


def test_ignore_hides_a_refusal(aws):
    with_rule(aws, "iam:DeleteUser", "ignore: true")
    assert aws.iam.delete_user(UserName="nobody")["ResponseMetadata"]["HTTPStatusCode"] == 200


def test_stale_answers_from_before_the_after_call(aws, things):
    with_rule(aws, things.listing, f"after: {things.write}, times: 2, stale: true")
    add_two(aws, things)
    assert [len(things.names(aws)) for _ in range(3)] == [0, 0, 2]


def test_stale_without_after_answers_from_before_the_latest_write(aws, things):
    with_rule(aws, things.listing, "times: 1, stale: true")
    add_two(aws, things)
    assert [len(things.names(aws)) for _ in range(2)] == [1, 2]


def test_stale_per_value_goes_back_to_that_values_own_write(aws):
    with_rule(aws, "iam:GetUser", "after: iam:TagUser, per: UserName, stale: true")
    for name in "ab":
        aws.iam.create_user(UserName=name)
        aws.iam.tag_user(UserName=name, Tags=[{"Key": "k", "Value": "v"}])
    assert [aws.iam.get_user(UserName=name)["User"].get("Tags", []) for name in "ab"] == [[], []]


@pytest.mark.parametrize(
    ("patch", "expected"),
    [
        ("{set: {ITEMS.*.NAME: x}}", lambda _: ["x", "x"]),
        ("{set: {ITEMS.1.NAME: x, ITEMS.7.NAME: y}}", lambda real: [real[0], "x"]),
        ("{set: {ITEMS: [{NAME: x}]}}", lambda _: ["x"]),
        ("{remove: [ITEMS.0]}", lambda real: real[1:]),
        ("{remove: [ITEMS.*.NAME]}", lambda _: [None, None]),
        ("{reverse: [ITEMS]}", lambda real: real[::-1]),
    ],
)
def test_patch_edits_the_answer_and_not_the_resource(aws, things, patch, expected):
    patch = patch.replace("ITEMS", things.items).replace("NAME", things.name)
    with_rule(aws, things.listing, f"times: 1, patch: {patch}")
    add_two(aws, things)
    patched = things.names(aws)
    real = things.names(aws)
    assert len(set(real)) == 2
    assert patched == expected(real)


def test_patch_makes_missing_maps_and_types_its_values(aws):
    aws.scenario("""
        given: [{call: iam:CreateUser, with: {UserName: a}, as: made}]
        rules:
          - call: [iam:GetUser, iam:ListUsers]
            patch:
              set:
                User.PermissionsBoundary.PermissionsBoundaryArn: ${{ made.User.Arn }}
                User.CreateDate: 2001-02-03T00:00:00Z
    """)
    user = aws.iam.get_user(UserName="a")["User"]
    assert user["PermissionsBoundary"] == {"PermissionsBoundaryArn": user["Arn"]}
    assert user["CreateDate"].year == 2001
    assert aws.iam.list_users()["Users"][0]["CreateDate"].year != 2001


def test_page_size(aws, things):
    with_rule(aws, things.listing, "page_size: 1")
    add_two(aws, things)
    assert len(things.names(aws)) == 1
    assert {"Marker", "NextMarker", "NextToken", "ContinuationToken"} & things.page(aws).keys()


def test_page_size_on_a_glob_fires_only_for_listings(aws):
    with_rule(aws, "'iam:*'", "page_size: 1")
    for name in "abc":
        aws.iam.create_user(UserName=name)
    assert not aws.verify()["ok"]
    pages = aws.iam.get_paginator("list_users").paginate()
    assert [[user["UserName"] for user in page["Users"]] for page in pages] == [["a"], ["b"], ["c"]]


def test_delay_holds_one_request_while_others_go_on(aws, things):
    with_rule(aws, things.write, "delay: 10m")
    assert things.names(aws) == []
    with ThreadPoolExecutor() as pool:
        held = pool.submit(things.add, aws, "thing-a")
        while not aws.verify()["ok"] and not held.done():
            sleep(0.01)
        aws.advance("9m")
        meanwhile = things.names(aws)
        aws.advance("1m")
        held.result()
    assert meanwhile == []
    assert len(things.names(aws)) == 1


@pytest.mark.parametrize(("moment", "made"), [("before", 0), ("after", 1)])
def test_disconnect(aws, things, moment, made):
    with_rule(aws, things.write, f"disconnect: {moment}")
    with pytest.raises(ConnectionClosedError):
        things.add(aws, "thing-a")
    assert len(things.names(aws)) == made
