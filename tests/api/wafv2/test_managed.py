"""Managed rule groups from the buyer's and the seller's side, and the mobile SDK."""

from datetime import UTC, datetime

import pytest
from support.errors import refused
from support.wafv2 import COMMON, Waf, managed, rule

MISSING = "WAFNonexistentItemException"
AWS_COMMON = {"VendorName": "AWS", "Name": COMMON}
SET = {"Name": "shield", "Id": "11111111-2222-4333-8444-555555555555"}


def test_every_group_in_the_catalogue_is_described(waf):
    groups = waf.list_available_managed_rule_groups()["ManagedRuleGroups"]
    products = waf.describe_all_managed_products()["ManagedProducts"]
    assert [p["ManagedRuleSetName"] for p in products] == [g["Name"] for g in groups]
    for group in groups:
        described = waf.describe_managed_rule_group(VendorName="AWS", Name=group["Name"])
        assert described["Capacity"] > 0
        assert described["Rules"] and all(len(r["Action"]) == 1 for r in described["Rules"])
        assert ("VersionName" in described) == group["VersioningSupported"]
    common = waf.describe_managed_rule_group(**AWS_COMMON)
    assert common["LabelNamespace"] == "awswaf:managed:aws:core-rule-set:"
    with refused(MISSING):
        waf.make("WebACL", Rules=[rule(managed("AWSManagedRulesMadeUp"))])


def test_versions(waf, strict_aws):
    answer = waf.list_available_managed_rule_group_versions(**AWS_COMMON)
    assert {"Name": answer["CurrentDefaultVersion"]} in answer["Versions"]
    newer = [rule(managed(Version="Version_9.9"))]
    waf.make("WebACL", Rules=newer)
    with refused(MISSING):
        Waf(strict_aws, waf.scope).make("WebACL", Rules=newer)
    with refused(MISSING):
        waf.describe_managed_rule_group(**AWS_COMMON, VersionName="latest")


def test_a_scenario_adds_a_vendors_group(aws, waf):
    with refused("WAFSubscriptionNotFoundException"):
        waf.make("WebACL", Rules=[rule(managed("Bots", VendorName="Acme"))])
    aws.scenario("""
        settings:
          wafv2:ManagedRuleGroups:
            - {VendorName: Acme, Name: Bots, Capacity: 7, Versions: [v2], ExpiredVersions: [v1]}
        """)
    products = waf.describe_managed_products_by_vendor(VendorName="Acme")["ManagedProducts"]
    assert [product["ManagedRuleSetName"] for product in products] == ["Bots"]
    acl = waf.make("WebACL", Rules=[rule(managed("Bots", VendorName="Acme"))])
    assert acl.get()["Capacity"] == 7
    with refused("WAFExpiredManagedRuleGroupVersionException"):
        acl.update(Rules=[rule(managed("Bots", VendorName="Acme", Version="v1"))])


def test_only_an_intelligent_threat_group_gives_an_integration_url(waf):
    acl = waf.make("WebACL", Rules=[rule(managed())])
    assert "ApplicationIntegrationURL" not in acl.answer()
    acl.update(Rules=[rule(managed("AWSManagedRulesBotControlRuleSet"))])
    assert ".sdk.awswaf.com/" in acl.answer()["ApplicationIntegrationURL"]


def test_a_seller_publishes_and_expires_versions(aws, waf, other_scope):
    aws.scenario(f"settings: {{'wafv2:ManagedRuleSets': [{ {**SET, 'Scope': waf.scope} }]}}")
    assert other_scope.list_managed_rule_sets()["ManagedRuleSets"] == []
    [summary] = waf.list_managed_rule_sets()["ManagedRuleSets"]
    version = {"AssociatedRuleGroupArn": waf.make("RuleGroup").arn}
    token = waf.put_managed_rule_set_versions(
        **SET,
        LockToken=summary["LockToken"],
        RecommendedVersion="v2",
        VersionsToPublish={"v1": version, "v2": version},
    )["NextLockToken"]
    later = datetime(2100, 1, 1, tzinfo=UTC)

    def expire(name, lock=token, when=later):
        waf.update_managed_rule_set_version_expiry_date(
            **SET, LockToken=lock, VersionToExpire=name, ExpiryTimestamp=when
        )

    with refused("WAFOptimisticLockException"):
        expire("v1", summary["LockToken"])
    with refused("WAFInvalidOperationException"):
        expire("v2")
    with refused("WAFInvalidParameterException", "EXPIRE_TIMESTAMP"):
        expire("v1", when=datetime(2001, 1, 1, tzinfo=UTC))
    expire("v1")
    published = waf.get_managed_rule_set(**SET)["ManagedRuleSet"]["PublishedVersions"]
    assert (published["v1"]["ExpiryTimestamp"], published["v1"]["Capacity"]) == (later, 100)
    assert "ExpiryTimestamp" not in published["v2"]


def test_mobile_sdk_releases(aws):
    aws.scenario("""
        settings:
          wafv2:MobileSdkReleases:
            - {Platform: IOS, ReleaseVersion: 1.0.1, Timestamp: "2024-05-06T00:00:00Z"}
        """)
    release = {"Platform": "IOS", "ReleaseVersion": "1.0.1"}
    assert aws.wafv2.list_mobile_sdk_releases(Platform="ANDROID")["ReleaseSummaries"] == []
    assert len(aws.wafv2.list_mobile_sdk_releases(Platform="IOS")["ReleaseSummaries"]) == 1
    assert aws.wafv2.get_mobile_sdk_release(**release)["MobileSdkRelease"]["Timestamp"].year == 2024
    assert ".invalid/ios/" in aws.wafv2.generate_mobile_sdk_release_url(**release)["Url"]
    with refused(MISSING):
        aws.wafv2.generate_mobile_sdk_release_url(Platform="ANDROID", ReleaseVersion="1.0.1")


@pytest.mark.parametrize(
    ("setting", "problem"),
    [
        ("ManagedRuleGroups: [{VendorName: A, Name: B, Capacity: 1, Rule: {}}]", "Did you mean"),
        ("ManagedRuleSets: [{Name: a}]", "an Id"),
        ("MobileSdkReleases: [{Platform: WEB}]", "IOS or ANDROID"),
    ],
)
def test_a_bad_setting_is_refused(aws, setting, problem):
    status, answer = aws.request(
        "PUT", "/_squall/scenario", f"squall: 1\nsettings:\n  wafv2:{setting}"
    )
    assert status == 400 and problem in answer.decode()
