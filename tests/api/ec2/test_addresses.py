"""Network interfaces, Elastic IP addresses and the NAT gateways that use both."""

import pytest
from support.errors import refused
from support.iam import pluck
from support.network import make_internet_gateway, make_security_group, make_subnet, make_vpc


@pytest.fixture
def address(ec2):
    return ec2.allocate_address()["AllocationId"]


def make_interface(ec2, subnet, **members):
    return ec2.create_network_interface(SubnetId=subnet, **members)["NetworkInterface"]


def make_nat_gateway(ec2, subnet, **members):
    return ec2.create_nat_gateway(SubnetId=subnet, **members)["NatGateway"]["NatGatewayId"]


def describe_nat_gateway(ec2, gateway):
    return ec2.describe_nat_gateways(NatGatewayIds=[gateway])["NatGateways"][0]


def test_interfaces_use_up_a_subnets_addresses(ec2, vpc):
    subnet = make_subnet(ec2, vpc, CidrBlock="10.0.0.0/28")
    for reserved in ("10.0.0.3", "10.0.0.15"):
        with refused("InvalidParameterValue", "reserved"):
            make_interface(ec2, subnet, PrivateIpAddress=reserved)
    given = {make_interface(ec2, subnet)["PrivateIpAddress"] for _ in range(11)}
    assert given == {f"10.0.0.{number}" for number in range(4, 15)}
    assert ec2.describe_subnets()["Subnets"][0]["AvailableIpAddressCount"] == 0
    with refused("InsufficientFreeAddressesInSubnet"):
        make_interface(ec2, subnet)
    with refused("InvalidIPAddress.InUse"):
        make_interface(ec2, subnet, PrivateIpAddress="10.0.0.4")


def test_an_interface_holds_its_subnet_and_groups(ec2, vpc, subnet):
    interface = make_interface(ec2, subnet)
    assert pluck(interface["Groups"], "GroupName") == ["default"]
    named = {"NetworkInterfaceId": interface["NetworkInterfaceId"]}
    group = make_security_group(ec2, vpc)
    ec2.modify_network_interface_attribute(**named, Groups=[group])
    with refused("DependencyViolation"):
        ec2.delete_security_group(GroupId=group)
    with refused("DependencyViolation"):
        ec2.delete_subnet(SubnetId=subnet)
    ec2.delete_network_interface(**named)
    ec2.delete_security_group(GroupId=group)
    with refused("InvalidNetworkInterfaceID.NotFound"):
        ec2.delete_network_interface(**named)


def test_an_address_from_allocation_to_release(ec2, vpc, subnet, address):
    gateway = make_internet_gateway(ec2, vpc)
    interface = make_interface(ec2, subnet)
    association = ec2.associate_address(
        AllocationId=address, NetworkInterfaceId=interface["NetworkInterfaceId"]
    )["AssociationId"]
    [seen] = ec2.describe_network_interfaces()["NetworkInterfaces"]
    public = seen["Association"]["PublicIp"]
    [found] = ec2.describe_addresses(PublicIps=[public])["Addresses"]
    assert found["PrivateIpAddress"] == interface["PrivateIpAddress"]
    attributes = ec2.describe_addresses_attribute(AllocationIds=[address], Attribute="domain-name")
    assert attributes["Addresses"] == [{"AllocationId": address, "PublicIp": public}]
    with refused("InvalidIPAddress.InUse"):
        ec2.release_address(AllocationId=address)
    with refused("DependencyViolation", "mapped public address"):
        ec2.detach_internet_gateway(InternetGatewayId=gateway, VpcId=vpc)
    ec2.disassociate_address(AssociationId=association)
    ec2.release_address(AllocationId=address)
    with refused("InvalidAllocationID.NotFound"):
        ec2.describe_addresses(AllocationIds=[address])
    with refused("InvalidAddress.NotFound"):
        ec2.describe_addresses(PublicIps=[public])


def test_a_nat_gateway_holds_its_address_until_it_is_deleted(aws, ec2, vpc, subnet, address):
    def states():
        return [describe_nat_gateway(ec2, gateway)["State"] for _ in range(2)]

    make_internet_gateway(ec2, vpc)
    with refused("InvalidParameterCombination", "AllocationId is required"):
        make_nat_gateway(ec2, subnet)
    gateway = make_nat_gateway(ec2, subnet, AllocationId=address)
    assert states() == ["pending", "available"]
    [held] = ec2.describe_addresses()["Addresses"]
    with refused("AuthFailure"):
        ec2.disassociate_address(AssociationId=held["AssociationId"])
    ec2.delete_nat_gateway(NatGatewayId=gateway)
    with refused("DependencyViolation"):
        ec2.delete_subnet(SubnetId=subnet)
    assert states() == ["deleting", "deleted"]
    ec2.release_address(AllocationId=address)
    ec2.delete_subnet(SubnetId=subnet)
    aws.advance("1h")
    with refused("NatGatewayNotFound"):
        states()


def test_a_public_nat_gateway_fails_without_an_internet_gateway(aws, ec2, vpc, subnet, address):
    gateway = make_nat_gateway(ec2, subnet, AllocationId=address)
    aws.advance("1m")
    found = describe_nat_gateway(ec2, gateway)
    assert (found["State"], found["FailureCode"]) == ("failed", "Gateway.NotAttached")
    assert found["FailureMessage"] == f"Network {vpc} has no Internet gateway attached"
    ec2.release_address(AllocationId=address)


def test_a_scripted_failure_frees_the_subnet(aws, ec2):
    aws.scenario("""
        lifecycles:
          - resource: ec2:NatGateway
            event: create
            states: [{status: failed, reason: no capacity}]
    """)
    subnet = make_subnet(ec2, make_vpc(ec2))
    found = describe_nat_gateway(ec2, make_nat_gateway(ec2, subnet, ConnectivityType="private"))
    assert (found["FailureCode"], found["FailureMessage"]) == ("InternalError", "no capacity")
    ec2.delete_subnet(SubnetId=subnet)
