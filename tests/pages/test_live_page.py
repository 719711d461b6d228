import json

import pytest
from support.errors import refused
from support.server import Server

SCENARIO = """
rules:
  - {call: iam:CreateUser, times: 1, error: ConcurrentModification}
  - {call: iam:DeleteUser, deny: true}
lifecycles:
  - resource: elbv2:LoadBalancer
    event: create
    states: [{status: provisioning, for: 10m}, {status: failed}]
existing: [subnet: subnet-1, subnet: subnet-2]
"""
OTHER_ACCOUNT = "111122223333"


def test_the_page_is_served_and_is_no_call(aws):
    for path in ("/_squall", "/_squall/"):
        status, page = aws.request("GET", path)
        assert (status, page[:15]) == (200, b"<!doctype html>")
    assert [aws.request("GET", f"/_squall/{name}")[0] for name in ("live.js", "page.css")] == [
        200
    ] * 2
    assert aws.journal() == []


def test_the_journal_gives_its_latest_calls(aws):
    for name in "abc":
        aws.iam.create_user(UserName=name)
    calls = aws.admin("GET", "journal?last=2")["calls"]
    assert [call["subjects"] for call in calls] == ["UserName=b", "UserName=c"]
    assert aws.request("GET", "/_squall/journal?last=few")[0] == 400


def test_looking_at_the_state_takes_no_status_change_from_the_journal(aws):
    aws.scenario(SCENARIO)
    aws.elbv2.create_load_balancer(Name="front", Subnets=["subnet-1", "subnet-2"])
    aws.advance("10m")
    assert aws.state()[-1]["status"] == "failed"
    aws.iam.list_users()
    aws.iam.list_users()
    changes = [[change["status"] for change in c.get("transitions", [])] for c in aws.journal()]
    assert changes == [["provisioning"], ["failed"], []]


@pytest.mark.slow
def test_it_follows_calls_resources_and_rules(aws, browser):
    aws.scenario(SCENARIO)
    browser.open(f"{aws.url}/_squall/")
    browser.wait_for("#calls", "No calls yet.")
    assert browser.texts("#rules-count") == ["0 of 3 fired"]

    with refused("ConcurrentModification"):
        aws.iam.create_user(UserName="ops")
    aws.iam.create_user(UserName="ops")
    aws.elbv2.create_load_balancer(Name="front", Subnets=["subnet-1", "subnet-2"])
    browser.wait_for("#resources tr", "provisioning")
    browser.wait_for("#calls", "CreateLoadBalancer")
    browser.wait_for("#rules-count", "2 of 3 fired")
    balancer, user = browser.texts("#calls .injected")
    assert "lifecycle 1" in balancer
    assert "iam:CreateUser UserName=ops" in user
    assert user.endswith("rule 1 (scenario.yaml:3) 409 ConcurrentModification")
    assert browser.texts("#rules .badge") == ["1×", "never", "1×"]

    browser.click("#calls .injected summary")
    aws.advance("10m")
    aws.iam.list_users()
    browser.wait_for("#resources .bad", "failed")
    browser.wait_for("#calls", "ListUsers")
    assert '"Name": "front"' in browser.texts("#calls pre")[0], "what was opened stays open"
    (problem,) = browser.texts("#problems li")
    assert problem.startswith("rule 2 (scenario.yaml:4) never fired")
    assert len(aws.journal()) == 4, "the browser's own requests are no calls"
    assert browser.console() == []


@pytest.mark.slow
def test_it_filters_by_text_and_account_and_follows_a_reset(aws, browser):
    aws.iam.create_user(UserName="theirs")
    iam = aws.client("iam", account=OTHER_ACCOUNT)
    iam.create_user(UserName="ops")
    iam.create_group(GroupName="admins")
    browser.open(f"{aws.url}/_squall/?account={OTHER_ACCOUNT}")
    browser.wait_for("#calls", "CreateGroup")
    assert browser.texts("#calls b") == ["iam:CreateGroup", "iam:CreateUser"]
    browser.type("#filter", "OPS")
    assert browser.texts("#calls b") == ["iam:CreateUser"]
    aws.reset()
    browser.wait_for("#calls", "No call matches.")
    browser.wait_for("#resources", "No resources yet.")


@pytest.mark.slow
def test_text_stays_text_and_secrets_stay_masked(aws, browser, markup):
    error = {"code": "NoSuchEntity", "message": markup}
    aws.scenario(f"rules: [{json.dumps({'call': 'iam:CreateLoginProfile', 'error': error})}]")
    with refused("NoSuchEntity"):
        aws.iam.create_login_profile(UserName="ops", Password="correct-horse")
    with refused("ValidationError"):
        aws.iam.get_user(UserName=markup)
    browser.open(f"{aws.url}/_squall/")
    browser.wait_for("#calls summary", markup)
    assert markup in browser.texts("#calls .injected div")
    assert browser.evaluate("[document.title, document.querySelector('img, i')]") == [
        "squall",
        None,
    ]
    assert "correct-horse" not in browser.evaluate("document.body.textContent")


@pytest.mark.slow
def test_it_says_when_the_server_has_gone(browser):
    with Server() as server:
        browser.open(f"{server.url}/_squall/")
        browser.wait_for("#connection", "live")
    browser.wait_for("#connection", "the server does not answer")
