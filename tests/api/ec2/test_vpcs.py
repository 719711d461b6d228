import ipaddress

import pytest
from support.errors import refused
from support.iam import pluck
from support.network import (
    filters,
    make_internet_gateway,
    make_security_group,
    make_subnet,
    make_vpc,
)


def describe_vpc(ec2, vpc):
    return ec2.describe_vpcs(VpcIds=[vpc])["Vpcs"][0]


def describe_subnet(ec2, subnet):
    return ec2.describe_subnets(SubnetIds=[subnet])["Subnets"][0]


def test_a_vpc_comes_and_goes_with_its_defaults(aws, ec2, vpc):
    def only(describe, result, wanted):
        [found] = describe(Filters=filters({"vpc-id": vpc} | wanted))[result]
        return found

    group = only(ec2.describe_security_groups, "SecurityGroups", {"group-name": "default"})
    assert pluck(group["IpPermissions"][0]["UserIdGroupPairs"], "GroupId") == [group["GroupId"]]
    table = only(ec2.describe_route_tables, "RouteTables", {"association.main": "true"})
    assert pluck(table["Routes"], "GatewayId") == ["local"]
    acl = only(ec2.describe_network_acls, "NetworkAcls", {"default": "true"})
    assert pluck(acl["Entries"], "RuleAction") == ["allow", "deny"] * 2
    ec2.delete_vpc(VpcId=vpc)
    assert aws.state() == []
    with refused("InvalidVpcID.NotFound", f"The vpc ID '{vpc}' does not exist", 400):
        describe_vpc(ec2, vpc)
    with refused("InvalidVpcID.NotFound"):
        make_subnet(ec2, vpc)


@pytest.mark.parametrize(
    "make",
    [
        make_subnet,
        make_security_group,
        make_internet_gateway,
        lambda ec2, vpc: ec2.create_route_table(VpcId=vpc),
        lambda ec2, vpc: ec2.create_network_acl(VpcId=vpc),
    ],
)
def test_anything_else_holds_the_vpc(ec2, vpc, make):
    make(ec2, vpc)
    with refused("DependencyViolation", vpc, 400):
        ec2.delete_vpc(VpcId=vpc)


def test_the_block_is_checked_and_made_canonical(ec2):
    assert describe_vpc(ec2, make_vpc(ec2, "10.0.0.18/16"))["CidrBlock"] == "10.0.0.0/16"
    for block in ("10.0.0.0/15", "10.0.0.0/29"):
        with refused("InvalidVpc.Range"):
            make_vpc(ec2, block)
    with refused("InvalidParameterValue", "not a valid CIDR block"):
        make_vpc(ec2, "10.0.0.0")
    with refused("MissingParameter"):
        ec2.create_vpc()


def test_attributes_change_one_at_a_time(ec2, vpc):
    def read(name):
        answer = ec2.describe_vpc_attribute(VpcId=vpc, Attribute="enable" + name)
        return answer["Enable" + name]["Value"]

    names = ["DnsSupport", "DnsHostnames", "NetworkAddressUsageMetrics"]
    assert [read(name) for name in names] == [True, False, False]
    on = {"Value": True}
    ec2.modify_vpc_attribute(VpcId=vpc, EnableDnsHostnames=on)
    assert [read(name) for name in names] == [True, True, False]
    with refused("InvalidParameterCombination"):
        ec2.modify_vpc_attribute(VpcId=vpc, EnableDnsHostnames=on, EnableDnsSupport=on)


def test_a_second_block(ec2, vpc):
    with refused("CidrConflict"):
        ec2.associate_vpc_cidr_block(VpcId=vpc, CidrBlock="10.0.128.0/17")
    ec2.associate_vpc_cidr_block(VpcId=vpc, CidrBlock="10.1.0.0/16")
    first, second = pluck(describe_vpc(ec2, vpc)["CidrBlockAssociationSet"], "AssociationId")
    subnet = make_subnet(ec2, vpc, CidrBlock="10.1.0.0/24")
    with refused("OperationNotPermitted"):
        ec2.disassociate_vpc_cidr_block(AssociationId=first)
    with refused("InvalidCidrBlock.InUse"):
        ec2.disassociate_vpc_cidr_block(AssociationId=second)
    ec2.delete_subnet(SubnetId=subnet)
    ec2.disassociate_vpc_cidr_block(AssociationId=second)
    with refused("InvalidVpcCidrBlockAssociationID.NotFound"):
        ec2.disassociate_vpc_cidr_block(AssociationId=second)


def test_the_default_vpc_is_made_on_request(ec2):
    def default_vpc():
        answer = ec2.describe_account_attributes(AttributeNames=["default-vpc"])
        return answer["AccountAttributes"][0]["AttributeValues"][0]["AttributeValue"]

    assert default_vpc() == "none"
    with refused("VPCIdNotSpecified"):
        ec2.create_security_group(GroupName="web", Description="web")
    vpc = ec2.create_default_vpc()["Vpc"]["VpcId"]
    assert default_vpc() == vpc
    assert pluck(ec2.describe_vpcs(Filters=filters({"isDefault": "true"}))["Vpcs"], "VpcId") == [
        vpc
    ]
    subnets = ec2.describe_subnets(Filters=filters({"default-for-az": "true"}))["Subnets"]
    zones = ec2.describe_availability_zones()["AvailabilityZones"]
    assert pluck(subnets, "AvailabilityZone") == pluck(zones, "ZoneName")
    ec2.create_security_group(GroupName="web", Description="web")
    named = ec2.describe_security_groups(GroupNames=["web"])["SecurityGroups"]
    assert pluck(named, "VpcId") == [vpc]
    with refused("DefaultVpcAlreadyExists"):
        ec2.create_default_vpc()


def test_no_vpc_is_linked_to_ec2_classic(ec2, vpc):
    assert pluck(ec2.describe_vpc_classic_link()["Vpcs"], "ClassicLinkEnabled") == [False]
    found = ec2.describe_vpc_classic_link_dns_support(VpcIds=[vpc])["Vpcs"]
    assert found == [{"VpcId": vpc, "ClassicLinkDnsSupported": False}]
    with refused("InvalidVpcID.NotFound"):
        ec2.describe_vpc_classic_link(VpcIds=["vpc-0a0a0a0a"])


def test_a_subnet_lies_in_its_vpc_clear_of_the_others(ec2, vpc, subnet):
    found = describe_subnet(ec2, subnet)
    assert (found["AvailableIpAddressCount"], found["AvailabilityZoneId"]) == (251, "use1-az1")
    with refused("InvalidSubnet.Range"):
        make_subnet(ec2, vpc, CidrBlock="10.1.0.0/24")
    with refused("InvalidSubnet.Conflict"):
        make_subnet(ec2, vpc, CidrBlock="10.0.0.128/25")
    with refused("InvalidParameterValue", "availability zones: us-east-1a"):
        make_subnet(ec2, vpc, 1, zone="z")
    ec2.delete_subnet(SubnetId=subnet)
    with refused("InvalidSubnetID.NotFound", status=400):
        describe_subnet(ec2, subnet)
    assert make_subnet(ec2, vpc) != subnet


def test_a_subnet_with_ipv6(ec2, vpc, subnet):
    assign = {"SubnetId": subnet, "AssignIpv6AddressOnCreation": {"Value": True}}
    with refused("InvalidParameterValue", "IPv6 CIDR block"):
        ec2.modify_subnet_attribute(**assign)
    added = ec2.associate_vpc_cidr_block(VpcId=vpc, AmazonProvidedIpv6CidrBlock=True)
    whole = ipaddress.ip_network(added["Ipv6CidrBlockAssociation"]["Ipv6CidrBlock"])
    assert whole.prefixlen == 56
    block = str(next(whole.subnets(new_prefix=64)))
    with refused("InvalidSubnet.Range"):
        ec2.associate_subnet_cidr_block(SubnetId=subnet, Ipv6CidrBlock="2001:db8::/64")
    ec2.associate_subnet_cidr_block(SubnetId=subnet, Ipv6CidrBlock=block)
    with refused("InvalidSubnet.Conflict"):
        make_subnet(ec2, vpc, 1, Ipv6CidrBlock=block)
    ec2.modify_subnet_attribute(**assign)
    found = describe_subnet(ec2, subnet)
    assert found["AssignIpv6AddressOnCreation"]
    [association] = found["Ipv6CidrBlockAssociationSet"]
    ec2.disassociate_subnet_cidr_block(AssociationId=association["AssociationId"])
    assert describe_subnet(ec2, subnet)["Ipv6CidrBlockAssociationSet"] == []


def test_an_unknown_vpc_is_refused(ec2):
    with refused("InvalidVpcID.NotFound"):
        make_subnet(ec2, "vpc-0a0a0a0a")


def test_each_region_of_a_new_account_has_a_default_vpc(aws):
    clients = [aws.ec2, aws.client("ec2", "eu-west-1"), aws.client("ec2", account="111122223333")]
    vpcs = [vpc for client in clients for vpc in client.describe_vpcs()["Vpcs"]]
    assert [(vpc["IsDefault"], vpc["CidrBlock"]) for vpc in vpcs] == [(True, "172.31.0.0/16")] * 3
    assert len(set(pluck(vpcs, "VpcId"))) == 3
    assert aws.state() == []
    with refused("DefaultVpcAlreadyExists"):
        aws.ec2.create_default_vpc()
    subnets = pluck(aws.ec2.describe_subnets()["Subnets"], "SubnetId")
    # The ids are the same after a reset, even if another service is the first to ask.
    aws.reset()
    balancer = aws.elbv2.create_load_balancer(Name="web", Subnets=subnets)["LoadBalancers"][0]
    assert balancer["VpcId"] == vpcs[0]["VpcId"]


def test_a_deleted_default_vpc_stays_deleted(aws):
    ec2 = aws.ec2
    (gateway,) = ec2.describe_internet_gateways()["InternetGateways"]
    vpc = gateway["Attachments"][0]["VpcId"]
    for subnet in ec2.describe_subnets()["Subnets"]:
        ec2.delete_subnet(SubnetId=subnet["SubnetId"])
    ec2.detach_internet_gateway(InternetGatewayId=gateway["InternetGatewayId"], VpcId=vpc)
    ec2.delete_vpc(VpcId=vpc)
    assert ec2.describe_vpcs()["Vpcs"] == []


def test_given_may_ask_for_the_default_vpc(aws):
    aws.scenario('given: [{call: "ec2:CreateDefaultVpc"}]')
    assert pluck(aws.ec2.describe_vpcs()["Vpcs"], "IsDefault") == [True]
