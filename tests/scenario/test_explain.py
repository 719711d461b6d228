import re

import pytest
from support.authoring import squall


def explained(*topic):
    result = squall("explain", *topic)
    assert result.returncode == 0, result.stderr
    return [re.sub(r"(?<=\S)  +", " | ", line) for line in result.stdout.splitlines()]


def test_no_topic_lists_the_services():
    assert "  elbv2 | also elasticloadbalancing" in explained()


def test_a_service_lists_its_calls_and_marks_those_not_emulated(aws):
    coverage = aws.admin("GET", "coverage")["sagemaker"]
    lines = explained("sagemaker")
    assert {f"  sagemaker:{name}" for name in coverage["implemented"]} <= set(lines)
    assert {f"  sagemaker:{name} | not emulated" for name in coverage["missing"]} <= set(lines)
    assert any(line.startswith("  sagemaker:Domain | create") for line in lines)


def test_a_call_lists_its_members_and_errors():
    lines = explained("iam:GetRole")
    assert "  RoleName | text, required" in lines
    assert "    Tags | list of Tag" in lines
    assert "  NoSuchEntity | 404" in lines
    assert "  Throttling | 400" in lines


def test_a_shape_that_holds_itself_is_opened_once():
    assert any(line.endswith("(as above)") for line in explained("wafv2:CreateWebACL"))


def test_a_glob_lists_its_calls():
    assert explained("iam:*agRole") == ["  iam:TagRole", "  iam:UntagRole"]


def test_a_resource_type_lists_its_events_and_statuses():
    lines = explained("sagemaker:Domain")
    assert any(re.match(r"  delete \| Deleting for .*, then gone; can end as", x) for x in lines)
    assert "  Update_Failed" in lines
    assert any("sagemaker:Domain" in line for line in explained("resources"))


def test_each_listed_setting_is_a_topic():
    rows = explained("settings")[1:]
    assert rows
    for row in rows:
        assert explained(row.split()[0]) == [row]


@pytest.mark.parametrize(
    ("topic", "meant"),
    [
        ("iam:GetRol", "iam:GetRole"),
        ("GetRole", "iam:GetRole"),
        ("sagemakr", "sagemaker"),
        ("sagemaker:Domian", "sagemaker:Domain"),
    ],
)
def test_an_unknown_topic_gets_a_suggestion(topic, meant):
    result = squall("explain", topic)
    assert result.returncode == 2
    assert f'Did you mean "{meant}"?' in result.stderr
