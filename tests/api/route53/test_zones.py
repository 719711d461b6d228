import pytest
from support.dns import change, make_zone, record
from support.errors import refused
from support.iam import pluck
from support.network import make_vpc


def network(name):
    return {"VPCId": name, "VPCRegion": "us-east-1"}


def test_a_zone_starts_with_its_name_servers(route53):
    zone = make_zone(route53, "Example.COM")
    found = route53.get_hosted_zone(Id=zone)
    assert found["HostedZone"]["Name"] == "example.com."
    assert found["HostedZone"]["Config"] == {"PrivateZone": False}
    ns, soa = route53.list_resource_record_sets(HostedZoneId=zone)["ResourceRecordSets"]
    assert (ns["Type"], soa["Type"]) == ("NS", "SOA")
    servers = found["DelegationSet"]["NameServers"]
    assert pluck(ns["ResourceRecords"], "Value") == [name + "." for name in servers]
    assert len(set(servers)) == 4
    assert route53.get_dnssec(HostedZoneId=zone)["Status"] == {"ServeSignature": "NOT_SIGNING"}


def test_the_reference_is_unique_and_the_name_is_not(route53, zone):
    with refused("HostedZoneAlreadyExists", status=409):
        make_zone(route53, "example.org", "example.com")
    assert make_zone(route53, reference="again") != zone
    assert route53.get_hosted_zone_count()["HostedZoneCount"] == 2


@pytest.mark.parametrize("name", ["a..com", "*.example.com", "a" * 64 + ".com"])
def test_bad_names(route53, name):
    with refused("InvalidDomainName", status=400):
        make_zone(route53, name)


def test_only_an_empty_zone_is_deleted(aws, route53, zone):
    www = record("www.example.com", "A", "192.0.2.1")
    change(route53, zone, "CREATE", www)
    assert route53.get_hosted_zone(Id=zone)["HostedZone"]["ResourceRecordSetCount"] == 3
    with refused("HostedZoneNotEmpty", status=400):
        route53.delete_hosted_zone(Id=zone)
    change(route53, zone, "DELETE", www)
    route53.delete_hosted_zone(Id=zone)
    assert aws.state() == []
    with refused("NoSuchHostedZone", status=404):
        route53.get_hosted_zone(Id=zone)


def test_a_comment_is_set_and_cleared(route53, zone):
    def comment():
        return route53.get_hosted_zone(Id=zone)["HostedZone"]["Config"].get("Comment")

    route53.update_hosted_zone_comment(Id=zone, Comment="public")
    assert comment() == "public"
    route53.update_hosted_zone_comment(Id=zone)
    assert comment() is None


def test_zones_are_global_and_listed_in_pages(aws, route53):
    zones = [make_zone(route53, name) for name in ("a.org", "b.com", "x.a.com")]
    elsewhere = aws.client("route53", region="eu-west-1")
    pages = list(elsewhere.get_paginator("list_hosted_zones").paginate(MaxItems="2"))
    assert [pluck(page["HostedZones"], "Id") for page in pages] == [sorted(zones)[:2], [max(zones)]]
    first = route53.list_hosted_zones_by_name(MaxItems="2")
    assert pluck(first["HostedZones"], "Name") == ["x.a.com.", "b.com."]
    rest = route53.list_hosted_zones_by_name(
        DNSName=first["NextDNSName"], HostedZoneId=first["NextHostedZoneId"]
    )
    assert (pluck(rest["HostedZones"], "Name"), rest["IsTruncated"]) == (["a.org."], False)


def test_a_private_zone_has_at_least_one_vpc(aws, route53, zone):
    first, second = (network(make_vpc(aws.ec2)) for _ in range(2))
    with refused("InvalidInput", "must also specify a VPC"):
        make_zone(route53, "inside", HostedZoneConfig={"PrivateZone": True})
    with refused("PublicZoneVPCAssociation"):
        route53.associate_vpc_with_hosted_zone(HostedZoneId=zone, VPC=first)
    inside = make_zone(route53, "inside", VPC=first)
    route53.associate_vpc_with_hosted_zone(HostedZoneId=inside, VPC=second)
    with refused("ConflictingDomainExists"):
        make_zone(route53, "inside", "again", VPC=second)
    route53.disassociate_vpc_from_hosted_zone(HostedZoneId=inside, VPC=first)
    with refused("VPCAssociationNotFound"):
        route53.disassociate_vpc_from_hosted_zone(HostedZoneId=inside, VPC=first)
    with refused("LastVPCAssociation"):
        route53.disassociate_vpc_from_hosted_zone(HostedZoneId=inside, VPC=second)
    found = route53.get_hosted_zone(Id=inside)
    assert found["VPCs"] == [second]
    assert "DelegationSet" not in found
    with refused("InvalidArgument"):
        route53.get_dnssec(HostedZoneId=inside)


def test_zones_by_vpc(aws, route53, zone):
    aws.declare({"vpc": "vpc-0a0a0a0a"})
    vpc = network(make_vpc(aws.ec2))
    make_zone(route53, "elsewhere", VPC=network("vpc-0a0a0a0a"))
    for name in "ab":
        make_zone(route53, name, VPC=vpc)
    first = route53.list_hosted_zones_by_vpc(**vpc, MaxItems="1")
    rest = route53.list_hosted_zones_by_vpc(**vpc, NextToken=first["NextToken"])
    names = pluck(first["HostedZoneSummaries"] + rest["HostedZoneSummaries"], "Name")
    assert sorted(names) == ["a.", "b."]
    assert "NextToken" not in rest
    aws.ec2.delete_vpc(VpcId=vpc["VPCId"])
    with refused("InvalidVPCId"):
        make_zone(route53, "c", VPC=vpc)


def test_tags(route53, zone):
    a, b = ({"Key": key, "Value": "1"} for key in "ab")
    named = {"ResourceType": "hostedzone", "ResourceId": zone.split("/")[-1]}
    route53.change_tags_for_resource(**named, AddTags=[a])
    route53.change_tags_for_resource(**named, AddTags=[b], RemoveTagKeys=["a"])
    assert route53.list_tags_for_resource(**named)["ResourceTagSet"] == named | {"Tags": [b]}
    several = route53.list_tags_for_resources(
        ResourceType="hostedzone", ResourceIds=[named["ResourceId"]]
    )
    assert pluck(several["ResourceTagSets"], "Tags") == [[b]]
    with refused("NoSuchHealthCheck"):
        route53.list_tags_for_resource(**named | {"ResourceType": "healthcheck"})
