"""`squall run --html`. A release here is a script that makes calls and exits."""

import html
import json
import re
import sys
from xml.etree import ElementTree

import pytest
from support.runner import USES_AWS

CLIENT = """#!{python}
import os, sys, urllib.error, urllib.request
headers = {{"Authorization": "AWS4-HMAC-SHA256 Credential=key/20250101/us-east-1/iam/aws4_request"}}
for call in {calls!r}:
    form = f"Version=2010-05-08&Action={{call}}".encode()
    try:
        urllib.request.urlopen(urllib.request.Request("https://iam.amazonaws.com/", form, headers))
    except urllib.error.HTTPError:
        pass
print({output!r})
sys.exit({code})
"""

RULE = "rules: [{call: iam:CreateUser, times: 1, error: ConcurrentModification}]\n"
VERDICTS = """
providers: {1.0.0: [gives-up], 2.0.0: fixed}
steps:
  - {terraform: apply, bugs: {gives-up: {exit: 1, continue: true}}}
"""
CREATE = "CreateUser&UserName=ops"


def report_of(bench, scenario, buggy, fixed, output="", code=0):
    for version, calls, exit_code in (("1.0.0", buggy, 1), ("2.0.0", fixed, 0)):
        script = CLIENT.format(python=sys.executable, calls=calls, output=output, code=exit_code)
        bench.release(version, script)
    page = bench.folder / "report.html"
    assert bench.squall("run", bench.scenario(scenario, USES_AWS), "--html", page).code == code
    return page


def body_of(page):
    """The parser also holds the page to be well formed."""
    return ElementTree.fromstring(re.search("<body>.*</body>", page.read_text(), re.DOTALL)[0])


def texts(page, path):
    return [" ".join(" ".join(node.itertext()).split()) for node in body_of(page).iterfind(path)]


def parting(page):
    story = texts(page, ".//div[@class='card parting']/div/div")
    return story + texts(page, ".//div[@class='card parting']//td[2]")


def test_it_has_the_verdicts_and_marks_faults_repeats_and_skipped_time(bench):
    steps = VERDICTS + "  - wait: 10m\n"
    page = report_of(bench, RULE + steps, [CREATE], [CREATE, CREATE, *["ListUsers"] * 3])
    buggy, fixed = texts(page, ".//table[@class='verdicts']/tbody/tr")
    assert buggy.startswith("case 1.0.0 1.9.0 gives-up ✓ passed")
    assert fixed.startswith("case 2.0.0 1.9.0 fixed ✓ passed")
    faults = texts(page, ".//tr[@class='injected']/td[3]")
    assert faults == ["rule 1 (scenario.yaml:2) 409 ConcurrentModification"] * 2
    assert "3× 200" in texts(page, ".//table[@class='calls']//td[3]")
    assert texts(page, ".//tr[@class='skip']") == ["» 10m00s skipped"] * 2
    assert not re.search(r"<script|<link|src=|url\(", page.read_text())


def test_releases_part_ways_after_the_fault_whatever_they_did_before(bench):
    page = report_of(bench, RULE + VERDICTS, ["ListRoles", CREATE], ["ListGroups", CREATE, CREATE])
    story, buggy, fixed = parting(page)
    assert "Both meet rule 1 (scenario.yaml:2) at iam:CreateUser" in story
    assert (buggy, fixed) == ("no call of its own", "iam:CreateUser UserName=ops 200")
    assert texts(page, ".//tr[@class='parted']/td[3]") == ["they part here 200"]


@pytest.mark.parametrize(
    ("buggy", "fixed", "story", "calls"),
    [
        (["ListUsers", "ListRoles"], ["ListRoles", "ListUsers"], "the same calls", None),
        (["ListUsers"], ["GetUser", "ListUsers"], "the same calls", None),
        (["ListUsers", "ListRoles"], ["ListUsers", "ListGroups"], "first", ("Roles", "Groups")),
        ([CREATE], [CREATE + "&Path=/a/"], "differs in Path", ("CreateUser", "CreateUser")),
    ],
    ids=["order", "start-up", "other calls", "other members"],
)
def test_where_releases_part_ways(bench, buggy, fixed, story, calls):
    found = parting(report_of(bench, VERDICTS, buggy, fixed))
    for part, text in zip([story, *(calls or ["no call"] * 2)], found, strict=True):
        assert part in text


def test_a_scripted_lifecycle_is_a_fault_and_its_statuses_show(bench):
    lifecycle = """
lifecycles:
  - resource: iam:CredentialReport
    event: create
    states: [{status: STARTED, for: 1m}, {status: COMPLETE}]
"""
    calls = ["GenerateCredentialReport"]
    steps = VERDICTS + "  - wait: 1m\n  - call: iam:GetCredentialReport\n"
    page = report_of(bench, lifecycle + steps, calls, calls)
    assert texts(page, ".//tr[@class='injected']/td[3]")[0].startswith("lifecycle 1 (")
    assert texts(page, ".//tr[@class='transition']//span") == ["STARTED", "COMPLETE"] * 2


def test_a_failed_run_says_why(bench):
    page = report_of(bench, RULE + VERDICTS, [], [CREATE], code=1)
    assert texts(page, "header/span") == ["1 of 2 runs failed"]
    (failure,) = texts(page, ".//pre[@class='failure']")
    assert failure.startswith("expected gives-up, got unexpected rule 1 (scenario.yaml:2) never")


def hostile_report(bench, markup):
    error = {"code": "NoSuchEntity", "message": markup}
    scenario = (
        f"about: {json.dumps(markup)}\nupstream: javascript:alert(1)\n"
        f"rules: [{json.dumps({'call': 'iam:CreateLoginProfile', 'error': error})}]\n{VERDICTS}"
        f"  - {json.dumps({'about': markup, 'command': ['echo', markup]})}\n"
    )
    calls = ["CreateLoginProfile&UserName=ops&Password=correct-horse"]
    return report_of(bench, scenario, calls, [*calls, "ListUsers"], f"{markup} correct-horse")


def test_text_stays_text_and_secrets_stay_masked(bench, markup):
    page = hostile_report(bench, markup)
    body = body_of(page)
    assert [node.tag for node in body.iter() if node.tag in ("img", "i")] == []
    assert [link.get("href")[0] for link in body.iter("a")] == ["#"] * 3
    assert body.find("section/p").text == markup
    assert "correct-horse" not in html.unescape(page.read_text())


@pytest.mark.slow
def test_in_a_browser(bench, browser, markup):
    browser.open(hostile_report(bench, markup).as_uri())
    assert browser.evaluate("document.title") == "squall report"
    assert browser.texts("section > p") == [markup]
    assert browser.evaluate("document.documentElement.scrollWidth <= innerWidth")

    browser.click(".run:last-child > summary")
    assert browser.texts(".parted") == []
    browser.click(".parting a")
    assert browser.texts(".parted b") == ["iam:ListUsers"]
    browser.click(".injected summary")
    assert '"UserName": "ops"' in browser.texts(".injected pre")[0]
    assert browser.console() == []
