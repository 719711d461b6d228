import re

import pytest
from support.errors import refused
from support.iam import pluck
from support.network import SUBNETS, forward, make_listener, make_load_balancer
from support.server import ACCOUNT


def describe(elb, arn):
    return elb.describe_load_balancers(LoadBalancerArns=[arn])["LoadBalancers"][0]


def states(elb, arn, reads):
    return [describe(elb, arn)["State"]["Code"] for _ in range(reads)]


def set_attribute(elb, arn, key, value):
    elb.modify_load_balancer_attributes(
        LoadBalancerArn=arn, Attributes=[{"Key": key, "Value": value}]
    )


@pytest.mark.parametrize(
    ("members", "path", "dns_name", "zone"),
    [
        ({}, "app", r"web-\d+\.us-east-1\.elb", "Z35SXDOTRQ7X7K"),
        ({"Scheme": "internal"}, "app", r"internal-web-\d+\.us-east-1\.elb", "Z35SXDOTRQ7X7K"),
        ({"Type": "network"}, "net", r"web-[0-9a-f]{16}\.elb\.us-east-1", "Z26RNL4JYFTOTI"),
    ],
)
def test_names_follow_the_type(elb, members, path, dns_name, zone):
    arn = make_load_balancer(elb, **members)
    prefix = f"arn:aws:elasticloadbalancing:us-east-1:{ACCOUNT}:loadbalancer"
    assert re.fullmatch(f"{prefix}/{path}/web/[0-9a-f]{{16}}", arn)
    found = describe(elb, arn)
    assert re.fullmatch(dns_name + r"\.amazonaws\.com", found["DNSName"])
    assert found["CanonicalHostedZoneId"] == zone
    assert found["Scheme"] == members.get("Scheme", "internet-facing")
    assert found["IpAddressType"] == "ipv4"


def test_a_gateway_has_no_scheme_and_no_dns_name(elb, gwlb):
    assert ":loadbalancer/gwy/firewall/" in gwlb
    assert not {"Scheme", "DNSName"} & describe(elb, gwlb).keys()
    with refused("ValidationError", "Scheme is not supported"):
        make_load_balancer(elb, Type="gateway", Scheme="internal")


def test_the_partition_follows_the_region(aws):
    aws.declare(*({"subnet": subnet, "region": "cn-north-1"} for subnet in SUBNETS))
    china = aws.client("elbv2", region="cn-north-1")
    found = describe(china, make_load_balancer(china))
    assert found["LoadBalancerArn"].startswith("arn:aws-cn:")
    assert found["DNSName"].endswith(".cn-north-1.elb.amazonaws.com.cn")
    assert aws.elbv2.describe_load_balancers()["LoadBalancers"] == []


@pytest.mark.parametrize("name", ["a" * 33, "a_b", "-a", "a-", "internal-a"])
def test_bad_names(elb, name):
    with refused("ValidationError", f"Load balancer name '{name}'", 400):
        make_load_balancer(elb, name)


def test_create_is_idempotent_for_the_same_settings_only(elb, alb):
    assert make_load_balancer(elb, Subnets=SUBNETS[::-1]) == alb
    for other in ({"Scheme": "internal"}, {"Type": "network"}, {"SecurityGroups": ["sg-1"]}):
        with refused("DuplicateLoadBalancerName", "different settings", 400):
            make_load_balancer(elb, **other)
    assert pluck(elb.describe_load_balancers()["LoadBalancers"], "LoadBalancerArn") == [alb]


def test_describe_selects_and_pages(elb, alb, nlb, gwlb):
    named = elb.describe_load_balancers(Names=["tcp"])["LoadBalancers"]
    assert pluck(named, "LoadBalancerArn") == [nlb]
    pages = elb.get_paginator("describe_load_balancers").paginate(PageSize=2)
    assert [pluck(p["LoadBalancers"], "LoadBalancerArn") for p in pages] == [[alb, nlb], [gwlb]]
    with refused("LoadBalancerNotFound", "Load balancers '[other]' not found", 400):
        elb.describe_load_balancers(Names=["web", "other"])
    with refused("ValidationError", "is not a valid load balancer ARN"):
        elb.describe_load_balancers(LoadBalancerArns=["web"])
    with refused("ValidationError", "at the same time"):
        elb.describe_load_balancers(Names=["web"], LoadBalancerArns=[alb])


def test_provisioning_ends_after_a_read_or_with_time(aws, elb, alb, nlb):
    assert states(elb, alb, 2) == ["provisioning", "active"]
    aws.advance("30s")
    assert states(elb, nlb, 1) == ["active"]


@pytest.mark.parametrize("end", ["failed", "active_impaired"])
def test_a_scripted_create_ends_badly_and_a_change_does_not_mend_it(aws, elb, end):
    aws.scenario(f"""
        lifecycles:
          - resource: elbv2:LoadBalancer
            event: create
            params: {{Name: web}}
            states:
              - {{status: provisioning, for: 2 reads}}
              - {{status: {end}, reason: no capacity}}
    """)
    web, other = make_load_balancer(elb), make_load_balancer(elb, "other")
    assert states(elb, web, 3) == ["provisioning", "provisioning", end]
    assert states(elb, other, 2) == ["provisioning", "active"]
    set_attribute(elb, web, "idle_timeout.timeout_seconds", "30")
    assert describe(elb, web)["State"] == {"Code": end, "Reason": "no capacity"}


def test_a_scripted_update(aws, elb):
    aws.scenario("""
        lifecycles:
          - resource: elbv2:LoadBalancer
            event: update
            states: [{status: active_impaired, for: 5m}, {status: active}]
    """)
    arn = make_load_balancer(elb)
    aws.advance("1m")
    set_attribute(elb, arn, "idle_timeout.timeout_seconds", "30")
    assert states(elb, arn, 2) == ["active_impaired"] * 2
    aws.advance("5m")
    assert states(elb, arn, 1) == ["active"]


def test_deletion_protection(elb, alb):
    set_attribute(elb, alb, "deletion_protection.enabled", "true")
    with refused("OperationNotPermitted", "deletion protection is enabled", 400):
        elb.delete_load_balancer(LoadBalancerArn=alb)
    set_attribute(elb, alb, "deletion_protection.enabled", "false")
    elb.delete_load_balancer(LoadBalancerArn=alb)
    with refused("LoadBalancerNotFound"):
        describe(elb, alb)


def test_delete_takes_the_listeners_leaves_the_groups_and_can_be_repeated(aws, elb, alb, group):
    make_listener(elb, alb, forward(group))
    elb.delete_load_balancer(LoadBalancerArn=alb)
    elb.delete_load_balancer(LoadBalancerArn=alb)
    assert pluck(aws.state(), "type") == ["elbv2:TargetGroup"]
    assert make_load_balancer(elb) != alb


def test_ip_address_type(elb, alb, nlb):
    elb.set_ip_address_type(LoadBalancerArn=alb, IpAddressType="dualstack-without-public-ipv4")
    assert describe(elb, alb)["IpAddressType"] == "dualstack-without-public-ipv4"
    with refused("InvalidConfigurationRequest", "internet-facing application"):
        elb.set_ip_address_type(LoadBalancerArn=nlb, IpAddressType="dualstack-without-public-ipv4")
    with refused("InvalidConfigurationRequest", "dualstack network"):
        elb.set_subnets(LoadBalancerArn=nlb, Subnets=SUBNETS, EnablePrefixForIpv6SourceNat="on")


def test_ip_pools(elb, alb, nlb):
    pools = {"Ipv4IpamPoolId": "ipam-pool-0123456789abcdef0"}
    elb.modify_ip_pools(LoadBalancerArn=alb, IpamPools=pools)
    assert describe(elb, alb)["IpamPools"] == pools
    elb.modify_ip_pools(LoadBalancerArn=alb, RemoveIpamPools=["ipv4"])
    assert "IpamPools" not in describe(elb, alb)
    with refused("ValidationError", "either"):
        elb.modify_ip_pools(LoadBalancerArn=alb)
    with refused("ValidationError", "only supported for internet-facing application"):
        elb.modify_ip_pools(LoadBalancerArn=nlb, IpamPools=pools)


def reserve(elb, arn, units):
    elb.modify_capacity_reservation(
        LoadBalancerArn=arn, MinimumLoadBalancerCapacity={"CapacityUnits": units}
    )


def reservation(elb, arn):
    return elb.describe_capacity_reservation(LoadBalancerArn=arn)


def test_capacity_is_pending_then_spread_over_the_zones(elb, alb):
    assert reservation(elb, alb)["CapacityReservationState"] == []
    with refused("InvalidConfigurationRequest", "at least 100"):
        reserve(elb, alb, 99)
    reserve(elb, alb, 300)
    with refused("CapacityReservationPending"):
        reserve(elb, alb, 400)
    with refused("CapacityReservationPending"):
        elb.set_subnets(LoadBalancerArn=alb, Subnets=SUBNETS)
    assert reservation(elb, alb)["CapacityReservationState"][0]["State"] == {"Code": "pending"}
    zones = reservation(elb, alb)["CapacityReservationState"]
    assert pluck(zones, "EffectiveCapacityUnits") == [150, 150]
    elb.modify_capacity_reservation(LoadBalancerArn=alb, ResetCapacityReservation=True)
    assert "MinimumLoadBalancerCapacity" not in reservation(elb, alb)


def test_capacity_goes_down_twice_a_day(aws, elb, alb):
    for units in (500, 400, 300):
        reserve(elb, alb, units)
        aws.advance("1m")
    assert reservation(elb, alb)["DecreaseRequestsRemaining"] == 0
    with refused("CapacityDecreaseRequestLimitExceeded"):
        reserve(elb, alb, 200)
    aws.advance("24h")
    reserve(elb, alb, 200)
    assert reservation(elb, alb)["DecreaseRequestsRemaining"] == 1


def test_a_scripted_reservation_fails(aws, elb):
    aws.scenario("""
        lifecycles:
          - resource: elbv2:CapacityReservation
            event: update
            states: [{status: failed, reason: no capacity}]
    """)
    arn = make_load_balancer(elb)
    reserve(elb, arn, 100)
    zone = reservation(elb, arn)["CapacityReservationState"][0]
    assert zone["State"] == {"Code": "failed", "Reason": "no capacity"}
    assert "EffectiveCapacityUnits" not in zone
