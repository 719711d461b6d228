"""What a load balancer asks of EC2, and what it holds there."""

from support.errors import refused
from support.iam import pluck
from support.network import (
    SUBNETS,
    filters,
    make_load_balancer,
    make_security_group,
    make_subnet,
    make_target_group,
    make_vpc,
)


def describe(elb, arn):
    return elb.describe_load_balancers(LoadBalancerArns=[arn])["LoadBalancers"][0]


def test_the_vpc_zones_and_default_group_come_from_ec2(aws, elb, network):
    found = describe(elb, make_load_balancer(elb, Subnets=network.subnets[1:]))
    assert found["VpcId"] == network.vpc
    assert pluck(found["AvailabilityZones"], "ZoneName") == ["us-east-1b", "us-east-1c"]
    groups = aws.ec2.describe_security_groups(GroupIds=found["SecurityGroups"])["SecurityGroups"]
    assert pluck(groups, "GroupName") == ["default"]


def test_subnets_must_fit(aws, elb, network):
    first = network.subnets[0]
    with refused("ValidationError", "At least one subnet"):
        elb.create_load_balancer(Name="web", Type="network")
    with refused("ValidationError", "At least two subnets"):
        make_load_balancer(elb, Subnets=[first])
    with refused("InvalidConfigurationRequest", "same Availability Zone"):
        make_load_balancer(elb, Subnets=[first, make_subnet(aws.ec2, network.vpc, 9, zone="a")])
    with refused("InvalidConfigurationRequest", "same VPC"):
        make_load_balancer(elb, Subnets=[first, make_subnet(aws.ec2, make_vpc(aws.ec2), 1)])
    with refused("ValidationError", "associated IPv6 CIDR block"):
        make_load_balancer(elb, Subnets=network.subnets, IpAddressType="dualstack")
    aws.ec2.delete_subnet(SubnetId=first)
    with refused("SubnetNotFound", first):
        make_load_balancer(elb, Subnets=network.subnets)
    assert aws.ec2.describe_network_interfaces()["NetworkInterfaces"] == []


def test_facing_the_internet_needs_a_gateway(aws, elb):
    vpc = make_vpc(aws.ec2)
    subnets = [make_subnet(aws.ec2, vpc, number) for number in range(2)]
    with refused("InvalidSubnet", f"VPC {vpc} has no internet gateway"):
        make_load_balancer(elb, Subnets=subnets)
    assert (
        describe(elb, make_load_balancer(elb, Subnets=subnets, Scheme="internal"))["VpcId"] == vpc
    )


def test_what_does_not_exist_is_refused(aws):
    aws.scenario("existing: []")
    with refused("SubnetNotFound"):
        make_load_balancer(aws.elbv2)
    with refused("ValidationError", "is not found"):
        make_target_group(aws.elbv2)


def test_its_interfaces_hold_subnets_and_groups(aws, elb, network):
    ec2, (first, second, third) = aws.ec2, network.subnets
    old, new = (make_security_group(ec2, network.vpc, name) for name in ("old", "new"))
    arn = make_load_balancer(elb, Subnets=[first, second], SecurityGroups=[old])
    own = {
        "description": "ELB " + arn.split("/", 1)[1],
        "attachment.instance-owner-id": "amazon-elb",
    }
    interfaces = ec2.describe_network_interfaces(Filters=filters(own))["NetworkInterfaces"]
    assert pluck(interfaces, "SubnetId") == [first, second]
    with refused("InvalidNetworkInterface.InUse"):
        ec2.delete_network_interface(NetworkInterfaceId=interfaces[0]["NetworkInterfaceId"])
    with refused("DependencyViolation"):
        ec2.delete_subnet(SubnetId=first)
    with refused("DependencyViolation"):
        ec2.delete_security_group(GroupId=old)

    elb.set_subnets(LoadBalancerArn=arn, Subnets=[second, third])
    elb.set_security_groups(LoadBalancerArn=arn, SecurityGroups=[new])
    ec2.delete_subnet(SubnetId=first)
    ec2.delete_security_group(GroupId=old)
    interfaces = ec2.describe_network_interfaces(Filters=filters({"group-id": new}))
    assert pluck(interfaces["NetworkInterfaces"], "SubnetId") == [second, third]

    elb.delete_load_balancer(LoadBalancerArn=arn)
    assert ec2.describe_network_interfaces()["NetworkInterfaces"] == []


def test_security_groups_must_fit(aws, elb, network, nlb, gwlb):
    arn = make_load_balancer(elb, Subnets=network.subnets)
    foreign = make_security_group(aws.ec2, make_vpc(aws.ec2))
    for target, groups, code, message in [
        (arn, [foreign], "InvalidConfigurationRequest", "security groups are invalid"),
        (arn, ["web"], "InvalidSecurityGroup", "'web' is not valid"),
        (arn, [], "ValidationError", "must be specified"),
        (arn, [f"sg-{n}" for n in range(6)], "InvalidConfigurationRequest", "more than 5"),
        (nlb, ["sg-1"], "InvalidConfigurationRequest", "created without any security groups"),
        (gwlb, ["sg-1"], "InvalidConfigurationRequest", "type 'gateway'"),
    ]:
        with refused(code, message):
            elb.set_security_groups(LoadBalancerArn=target, SecurityGroups=groups)


def test_private_link_enforcement_is_for_network_load_balancers(elb, alb):
    member = "EnforceSecurityGroupInboundRulesOnPrivateLinkTraffic"
    arn = make_load_balancer(elb, "tcp", Type="network", SecurityGroups=["sg-1"])
    elb.set_security_groups(LoadBalancerArn=arn, SecurityGroups=["sg-2"], **{member: "off"})
    assert describe(elb, arn)[member] == "off"
    with refused("InvalidConfigurationRequest", "PrivateLink"):
        elb.set_security_groups(LoadBalancerArn=alb, SecurityGroups=["sg-2"], **{member: "off"})


def test_an_elastic_address_serves_one_load_balancer(aws, elb, network):
    address = aws.ec2.allocate_address()
    mappings = [{"SubnetId": network.subnets[0], "AllocationId": address["AllocationId"]}]
    with refused("InvalidConfigurationRequest", "scheme 'internal'"):
        make_load_balancer(elb, Type="network", Scheme="internal", SubnetMappings=mappings)
    arn = make_load_balancer(elb, Type="network", SubnetMappings=mappings)
    zone = describe(elb, arn)["AvailabilityZones"][0]
    assert pluck(zone["LoadBalancerAddresses"], "IpAddress") == [address["PublicIp"]]
    with refused("ResourceInUse"):
        make_load_balancer(elb, "other", Type="network", SubnetMappings=mappings)
    with refused("InvalidIPAddress.InUse"):
        aws.ec2.release_address(AllocationId=address["AllocationId"])
    elb.delete_load_balancer(LoadBalancerArn=arn)
    aws.ec2.release_address(AllocationId=address["AllocationId"])
    with refused("AllocationIdNotFound"):
        make_load_balancer(elb, Type="network", SubnetMappings=mappings)


def test_a_private_address_must_be_free_and_in_the_subnet(elb, network):
    def make(name, address):
        mappings = [{"SubnetId": network.subnets[0], "PrivateIPv4Address": address}]
        make_load_balancer(elb, name, Type="network", Scheme="internal", SubnetMappings=mappings)

    make("first", "10.0.0.10")
    with refused("ResourceInUse", "10.0.0.10"):
        make("second", "10.0.0.10")
    with refused("InvalidSubnet", "10.0.1.10"):
        make("second", "10.0.1.10")


def test_a_gateway_only_gains_subnets(elb, gwlb):
    grown = elb.set_subnets(LoadBalancerArn=gwlb, Subnets=["subnet-0c0c0c0c", *SUBNETS])
    assert [zone["ZoneName"][-1] for zone in grown["AvailabilityZones"]] == ["c", "a", "b"]
    with refused("ValidationError", "Subnet removal is not supported"):
        elb.set_subnets(LoadBalancerArn=gwlb, Subnets=SUBNETS)
