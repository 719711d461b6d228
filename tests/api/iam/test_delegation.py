import pytest
from support.errors import refused
from support.iam import OTHER_ACCOUNT, pluck
from support.server import ACCOUNT

REQUEST = {
    "Description": "Set up monitoring",
    "Permissions": {"PolicyTemplateArn": "arn:aws:iam::partner:policy/monitoring"},
    "RequestorWorkflowId": "order-1",
    "NotificationChannel": f"arn:aws:sns:us-east-1:{OTHER_ACCOUNT}:tokens",
    "SessionDuration": 900,
}


@pytest.fixture
def partner(aws):
    return aws.client("iam", account=OTHER_ACCOUNT)


@pytest.fixture
def asked(partner):
    created = partner.create_delegation_request(**REQUEST)
    return {"DelegationRequestId": created["DelegationRequestId"]}


def shown(iam, asked):
    return iam.get_delegation_request(**asked)["DelegationRequest"]


def test_a_request_from_start_to_finish(iam, partner, asked):
    assert shown(iam, asked)["RequestorId"] == OTHER_ACCOUNT
    assert iam.list_delegation_requests()["DelegationRequests"] == []
    with refused("EntityAlreadyExists"):
        partner.create_delegation_request(**REQUEST)
    for step, state in (
        (iam.associate_delegation_request, "ASSIGNED"),
        (iam.update_delegation_request, "PENDING_APPROVAL"),
        (iam.accept_delegation_request, "ACCEPTED"),
        (iam.send_delegation_token, "FINALIZED"),
    ):
        step(**asked)
        assert pluck(iam.list_delegation_requests()["DelegationRequests"], "State") == [state]
    assert shown(iam, asked)["OwnerAccountId"] == ACCOUNT
    with refused("InvalidInput", "while the request is FINALIZED"):
        iam.reject_delegation_request(**asked)
    with refused("NoSuchEntity"):
        shown(partner, asked)


def test_a_rejected_request_expires(aws, iam, asked):
    iam.associate_delegation_request(**asked)
    iam.reject_delegation_request(**asked, Notes="too broad")
    assert shown(iam, asked)["RejectionReason"] == "too broad"
    with refused("InvalidInput", "REJECTED"):
        iam.accept_delegation_request(**asked)
    aws.advance("7d")
    assert shown(iam, asked)["State"] == "EXPIRED"


def test_only_a_request_has_a_summary(iam, asked):
    arn = f"arn:aws:iam::{ACCOUNT}:delegation-request/{asked['DelegationRequestId']}"
    assert "900 seconds" in iam.get_human_readable_summary(EntityArn=arn)["SummaryContent"]
    role = iam.get_human_readable_summary(EntityArn=f"arn:aws:iam::{ACCOUNT}:role/web")
    assert role["SummaryState"] == "NOT_SUPPORTED"


def test_an_unassigned_request_expires_after_a_day(aws, iam, asked):
    aws.advance("1d")
    with refused("InvalidInput", "while the request is EXPIRED"):
        iam.associate_delegation_request(**asked)
