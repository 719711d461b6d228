"""Route tables, network ACLs and internet gateways."""

import pytest
from support.errors import refused
from support.iam import pluck
from support.network import filters, make_internet_gateway, make_subnet, make_vpc


def make_table(ec2, vpc):
    return ec2.create_route_table(VpcId=vpc)["RouteTable"]["RouteTableId"]


@pytest.fixture
def table(ec2, vpc):
    return make_table(ec2, vpc)


@pytest.fixture
def acl(ec2, vpc):
    return ec2.create_network_acl(VpcId=vpc)["NetworkAcl"]["NetworkAclId"]


def routes(ec2, table):
    [found] = ec2.describe_route_tables(RouteTableIds=[table])["RouteTables"]
    return [(route.get("GatewayId"), route["State"]) for route in found["Routes"]]


def test_a_gateway_serves_one_vpc(ec2, vpc):
    gateway = make_internet_gateway(ec2, vpc)
    attached = ec2.describe_internet_gateways(Filters=filters({"attachment.vpc-id": vpc}))
    assert pluck(attached["InternetGateways"], "InternetGatewayId") == [gateway]
    with refused("InvalidParameterValue", "already has an internet gateway"):
        make_internet_gateway(ec2, vpc)
    with refused("Resource.AlreadyAssociated"):
        ec2.attach_internet_gateway(InternetGatewayId=gateway, VpcId=make_vpc(ec2))
    with refused("DependencyViolation"):
        ec2.delete_internet_gateway(InternetGatewayId=gateway)
    ec2.detach_internet_gateway(InternetGatewayId=gateway, VpcId=vpc)
    with refused("Gateway.NotAttached"):
        ec2.detach_internet_gateway(InternetGatewayId=gateway, VpcId=vpc)
    ec2.delete_internet_gateway(InternetGatewayId=gateway)
    with refused("InvalidInternetGatewayID.NotFound"):
        ec2.describe_internet_gateways(InternetGatewayIds=[gateway])


def test_routes(ec2, vpc, table):
    gateway = make_internet_gateway(ec2, vpc)
    out = {"RouteTableId": table, "DestinationCidrBlock": "0.0.0.0/0"}
    with refused("InvalidParameterCombination", "exactly one target"):
        ec2.create_route(**out)
    with refused("InvalidParameterValue", "different networks"):
        ec2.create_route(**out, GatewayId=make_internet_gateway(ec2, make_vpc(ec2)))
    ec2.create_route(**out, GatewayId=gateway)
    with refused("RouteAlreadyExists"):
        ec2.create_route(**out, TransitGatewayId="tgw-0a0a0a0a")
    assert routes(ec2, table) == [("local", "active"), (gateway, "active")]
    ec2.detach_internet_gateway(InternetGatewayId=gateway, VpcId=vpc)
    assert routes(ec2, table)[1] == (gateway, "blackhole")
    ec2.replace_route(**out, TransitGatewayId="tgw-0a0a0a0a")
    assert routes(ec2, table)[1] == (None, "active")
    ec2.delete_route(**out)
    assert routes(ec2, table) == [("local", "active")]
    with refused("InvalidRoute.NotFound"):
        ec2.delete_route(**out)


def test_a_subnet_has_one_table(ec2, vpc, subnet, table):
    def tables_of_subnet():
        found = ec2.describe_route_tables(Filters=filters({"association.subnet-id": subnet}))
        return pluck(found["RouteTables"], "RouteTableId")

    other = make_table(ec2, vpc)
    first = ec2.associate_route_table(RouteTableId=table, SubnetId=subnet)["AssociationId"]
    with refused("Resource.AlreadyAssociated"):
        ec2.associate_route_table(RouteTableId=other, SubnetId=subnet)
    with refused("DependencyViolation"):
        ec2.delete_route_table(RouteTableId=table)
    second = ec2.replace_route_table_association(AssociationId=first, RouteTableId=other)
    assert tables_of_subnet() == [other]
    with refused("InvalidAssociationID.NotFound"):
        ec2.disassociate_route_table(AssociationId=first)
    ec2.disassociate_route_table(AssociationId=second["NewAssociationId"])
    assert tables_of_subnet() == []
    ec2.delete_route_table(RouteTableId=table)
    with refused("InvalidRouteTableID.NotFound"):
        routes(ec2, table)


def test_the_main_table_is_replaced_and_never_removed(ec2, table):
    def main():
        return ec2.describe_route_tables(Filters=filters({"association.main": "true"}))[
            "RouteTables"
        ]

    association = main()[0]["Associations"][0]["RouteTableAssociationId"]
    with refused("InvalidParameterValue", "main route table"):
        ec2.disassociate_route_table(AssociationId=association)
    ec2.replace_route_table_association(AssociationId=association, RouteTableId=table)
    assert pluck(main(), "RouteTableId") == [table]


def test_acl_entries_are_kept_in_order_before_the_final_denial(ec2, acl):
    def inbound():
        [found] = ec2.describe_network_acls(NetworkAclIds=[acl])["NetworkAcls"]
        return [(e["RuleNumber"], e["RuleAction"]) for e in found["Entries"] if not e["Egress"]]

    place = {"NetworkAclId": acl, "Egress": False}
    entry = place | {"Protocol": "-1", "CidrBlock": "0.0.0.0/0", "RuleAction": "allow"}
    ec2.create_network_acl_entry(RuleNumber=200, **entry)
    ec2.create_network_acl_entry(RuleNumber=100, **entry)
    with refused("NetworkAclEntryAlreadyExists"):
        ec2.create_network_acl_entry(RuleNumber=100, **entry)
    with refused("MissingParameter", "portRange"):
        ec2.create_network_acl_entry(RuleNumber=300, **entry | {"Protocol": "6"})
    ec2.replace_network_acl_entry(RuleNumber=100, **entry | {"RuleAction": "deny"})
    assert inbound() == [(100, "deny"), (200, "allow"), (32767, "deny")]
    ec2.delete_network_acl_entry(RuleNumber=100, **place)
    with refused("InvalidNetworkAclEntry.NotFound"):
        ec2.replace_network_acl_entry(RuleNumber=100, **entry)
    with refused("InvalidParameterValue", "ruleNumber"):
        ec2.delete_network_acl_entry(RuleNumber=32767, **place)


def test_a_subnet_starts_in_the_default_acl(ec2, vpc, acl):
    subnet = make_subnet(ec2, vpc)
    found = ec2.describe_network_acls(Filters=filters({"association.subnet-id": subnet}))
    [default] = found["NetworkAcls"]
    assert default["IsDefault"]
    association = default["Associations"][0]["NetworkAclAssociationId"]
    ec2.replace_network_acl_association(AssociationId=association, NetworkAclId=acl)
    with refused("DependencyViolation"):
        ec2.delete_network_acl(NetworkAclId=acl)
    with refused("InvalidParameterValue", "default network ACL"):
        ec2.delete_network_acl(NetworkAclId=default["NetworkAclId"])
    ec2.delete_subnet(SubnetId=subnet)
    ec2.delete_network_acl(NetworkAclId=acl)
    assert pluck(ec2.describe_network_acls()["NetworkAcls"], "IsDefault") == [True]
