"""What web ACLs, rule groups, IP sets and regex pattern sets share, and the two kinds of set."""

import pytest
from support.errors import refused
from support.wafv2 import REQUIRED, Waf, reference, rule

each_kind = pytest.mark.parametrize("kind", REQUIRED)
INVALID = "WAFInvalidParameterException"
MISSING = "WAFNonexistentItemException"


@each_kind
def test_life_cycle(aws, waf, kind):
    entity = waf.make(kind, Description="first")
    place = "global" if waf.scope == "CLOUDFRONT" else "regional"
    assert entity.arn == (
        f"arn:aws:wafv2:us-east-1:123456789012:{place}/{kind.lower()}/one/{entity.key['Id']}"
    )
    assert entity.get()["Description"] == "first"
    assert entity.update(Description="second")["Description"] == "second"
    assert entity.update()["Description"] == ""
    with refused("WAFDuplicateItemException"):
        waf.make(kind)
    with refused(MISSING):
        entity.get(Name="other")
    entity.delete()
    with refused(MISSING):
        entity.get()
    assert aws.state() == []
    assert waf.make(kind).arn != entity.arn


@each_kind
def test_every_write_needs_the_latest_lock_token(waf, kind):
    entity = waf.make(kind)
    stale = entity.token
    entity.update(Description="kept")
    assert entity.answer()["LockToken"] == entity.token != stale
    with refused("WAFOptimisticLockException", status=400):
        entity.update(LockToken=stale, Description="lost")
    with refused("WAFOptimisticLockException"):
        entity.delete(LockToken=stale)
    assert entity.get()["Description"] == "kept"


@each_kind
def test_scopes_are_apart(waf, other_scope, kind):
    entity = waf.make(kind)
    assert other_scope.names(kind) == []
    with refused(MISSING):
        entity.get(Scope=other_scope.scope)
    other_scope.make(kind)
    assert waf.names(kind) == ["one"]


def test_cloudfront_is_only_in_the_home_region(aws):
    with refused(INVALID, "SCOPE_VALUE") as caught:
        Waf(aws, "CLOUDFRONT", region="eu-west-1").make("WebACL")
    assert caught.value.response["Parameter"] == "CLOUDFRONT"


@each_kind
def test_listings_page(waf, kind):
    for name in "abc":
        waf.make(kind, name)
    first = waf.call(f"List{kind}s", Limit=2)
    assert len(first[f"{kind}s"]) == 2
    assert waf.names(kind, NextMarker=first["NextMarker"]) == ["c"]
    with refused(INVALID):
        waf.names(kind, NextMarker="made-up")


@each_kind
def test_tags_leave_the_lock_alone(waf, kind):
    entity = waf.make(kind, Tags=[{"Key": "a", "Value": "1"}, {"Key": "b", "Value": "2"}])
    waf.client.tag_resource(ResourceARN=entity.arn, Tags=[{"Key": "a", "Value": "3"}])
    waf.client.untag_resource(ResourceARN=entity.arn, TagKeys=["b"])
    entity.update()
    tags = waf.client.list_tags_for_resource(ResourceARN=entity.arn)["TagInfoForResource"]
    assert tags["TagList"] == [{"Key": "a", "Value": "3"}]


def test_tag_refusals(regional):
    entity = regional.make("IPSet")
    many = [{"Key": f"k{n}", "Value": ""} for n in range(51)]
    with refused("WAFLimitsExceededException"):
        regional.client.tag_resource(ResourceARN=entity.arn, Tags=many)
    with refused(INVALID):
        regional.client.tag_resource(ResourceARN=entity.arn, Tags=[{"Key": "aws:a", "Value": ""}])
    with refused(INVALID, "RESOURCE_ARN"):
        regional.client.list_tags_for_resource(ResourceARN="arn:aws:s3:::some-other-thing")
    entity.delete()
    with refused(MISSING):
        regional.client.list_tags_for_resource(ResourceARN=entity.arn)


@pytest.mark.parametrize(
    ("used", "user"),
    [("IPSet", "RuleGroup"), ("RegexPatternSet", "WebACL"), ("RuleGroup", "WebACL")],
)
def test_an_entity_in_use_cannot_be_deleted(waf, other_scope, used, user):
    entity = waf.make(used)
    rules = [rule(reference(entity))]
    holder = waf.make(user, Rules=rules)
    with refused(INVALID, "reference"):
        other_scope.make(user, Rules=rules)
    with refused("WAFAssociatedItemException"):
        entity.delete()
    holder.update(Rules=[])
    entity.delete()
    with refused(MISSING):
        holder.update(Rules=rules)


@pytest.mark.parametrize("kind", ["WebACL", "RuleGroup"])
def test_getting_by_arn(waf, kind):
    entity = waf.make(kind)
    get = waf.client.get_web_acl if kind == "WebACL" else waf.client.get_rule_group
    assert get(ARN=entity.arn)[kind] == entity.get()
    with refused(INVALID):
        get(Name="one")
    with refused(INVALID):
        get(ARN=waf.make("IPSet").arn)


@pytest.mark.parametrize("address", ["10.0.0.1", "10.0.0.1/8", "0.0.0.0/0", "2001:db8::/32"])
def test_an_ip_set_refuses_what_is_not_one_of_its_networks(regional, address):
    with refused(INVALID, f"IP_ADDRESS, parameter: {address}"):
        regional.make("IPSet", Addresses=[address])


def test_an_ipv6_set_is_written_out_in_full(regional):
    entity = regional.make("IPSet", IPAddressVersion="IPV6", Addresses=["2001:db8::/32"])
    assert entity.get()["Addresses"] == ["2001:0db8:0000:0000:0000:0000:0000:0000/32"]
    emptied = entity.update(Addresses=[])
    assert (emptied["Addresses"], emptied["IPAddressVersion"]) == ([], "IPV6")


@pytest.mark.parametrize("pattern", ["(", r"(a)\1", "(?>a)", "a++", "(*FAIL)"])
def test_a_regex_that_waf_cannot_run_is_refused(regional, pattern):
    with refused(INVALID, "REGEX_PATTERN_SET"):
        regional.make("RegexPatternSet", RegularExpressionList=[{"RegexString": pattern}])


def test_a_regex_set_takes_ten_patterns(regional):
    texts = [r"\++", r"[*+]+", r"\\1", "(?i)bot", r"a\(*", *"abcde"]
    patterns = [{"RegexString": text} for text in texts]
    entity = regional.make("RegexPatternSet", RegularExpressionList=patterns)
    with refused("WAFLimitsExceededException"):
        entity.update(RegularExpressionList=[*patterns, {"RegexString": "f"}])
