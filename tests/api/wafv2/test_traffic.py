"""No traffic passes through squall, so these check their request and report an idle web ACL."""

from datetime import timedelta

import pytest
from support.errors import refused
from support.wafv2 import GEO, Waf, rate, reference, rule

INVALID = "WAFInvalidParameterException"
MISSING = "WAFNonexistentItemException"


@pytest.fixture
def last(aws):
    """The window that ends now, on the server's clock."""
    now = aws.iam.create_group(GroupName="clock")["Group"]["CreateDate"]
    return lambda **span: {"StartTime": now - timedelta(**span), "EndTime": now}


def test_samples_reach_back_three_hours(waf, other_scope, last):
    request = {"WebAclArn": waf.make("WebACL").arn, "RuleMetricName": "m", "MaxItems": 5}
    answer = waf.get_sampled_requests(**request, TimeWindow=last(days=1))
    assert (answer["TimeWindow"], answer["SampledRequests"]) == (last(hours=3), [])
    with refused(MISSING):
        other_scope.get_sampled_requests(**request, TimeWindow=last(days=1))


def test_top_paths(waf, last):
    request = {"WebAclArn": waf.make("WebACL").arn, "Limit": 5, "NumberOfTopTrafficBotsPerPath": 1}
    answer = waf.get_top_path_statistics_by_traffic(**request, TimeWindow=last(hours=1))
    assert answer["TotalRequestCount"] == 0
    with refused(INVALID, "ends before it starts"):
        waf.get_top_path_statistics_by_traffic(**request, TimeWindow=last(hours=-1))


def test_managed_keys_are_those_of_a_rate_rule_by_address(waf):
    group = waf.make("RuleGroup", Rules=[rule(rate(), 7)])
    statements = [rate(), GEO, rate("CONSTANT", ScopeDownStatement=GEO), reference(group)]
    acl = waf.make("WebACL", Rules=[rule(s, at) for at, s in enumerate(statements)])

    def keys(name, **more):
        return waf.get_rate_based_statement_managed_keys(
            WebACLName="one", WebACLId=acl.key["Id"], RuleName=name, **more
        )["ManagedKeysIPV4"]["Addresses"]

    assert keys("rule0") == keys("rule7", RuleGroupRuleName="rule3") == []
    for name in ("rule1", "rule7"):
        with refused(MISSING):
            keys(name)
    with refused("WAFUnsupportedAggregateKeyTypeException"):
        keys("rule2")


@pytest.mark.parametrize(
    ("operation", "more", "member"),
    [
        (
            "GetRevenueStatistics",
            {"StatisticType": "TOP_PATHS_BY_REVENUE"},
            "RevenuePathStatistics",
        ),
        ("GetRevenueStatisticsSummary", {}, "RevenueBreakdown"),
        (
            "GetRevenueStatisticsTimeSeries",
            {"StatisticType": "DATE_HISTOGRAM", "Interval": "DAILY"},
            "DataPoints",
        ),
        ("ListSettlementRecords", {}, "Settlements"),
    ],
)
def test_revenue_is_for_cloudfront_and_ninety_days(aws, last, operation, more, member):
    def ask(scope, days):
        return Waf(aws, scope).call(operation, Currency="USDC", TimeWindow=last(days=days), **more)

    assert member in ask("CLOUDFRONT", 90)
    with refused(INVALID, "90 days"):
        ask("CLOUDFRONT", 91)
    with refused(INVALID, "SCOPE_VALUE"):
        ask("REGIONAL", 1)
