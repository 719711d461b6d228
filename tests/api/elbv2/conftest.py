from types import SimpleNamespace

import pytest
from support.network import (
    CERTIFICATE,
    NETWORK,
    make_https_listener,
    make_internet_gateway,
    make_listener,
    make_load_balancer,
    make_subnet,
    make_target_group,
    make_vpc,
)


@pytest.fixture(autouse=True)
def declared_network(aws):
    others = [CERTIFICATE + "2", CERTIFICATE.replace("www", "shop")]
    groups = [{"security_group": "sg-1"}, {"security_group": "sg-2"}]
    certificates = [{"certificate": arn} for arn in others]
    aws.declare(*NETWORK, {"subnet": "subnet-0c0c0c0c"}, *groups, *certificates)


@pytest.fixture
def elb(aws):
    return aws.elbv2


@pytest.fixture
def network(aws):
    """An emulated VPC with an internet gateway and a subnet in each of three zones."""
    vpc = make_vpc(aws.ec2)
    make_internet_gateway(aws.ec2, vpc)
    return SimpleNamespace(vpc=vpc, subnets=[make_subnet(aws.ec2, vpc, n) for n in range(3)])


@pytest.fixture
def alb(elb):
    return make_load_balancer(elb)


@pytest.fixture
def nlb(elb):
    return make_load_balancer(elb, "tcp", Type="network")


@pytest.fixture
def gwlb(elb):
    return make_load_balancer(elb, "firewall", Type="gateway")


@pytest.fixture
def group(elb):
    return make_target_group(elb)


@pytest.fixture
def http(elb, alb):
    return make_listener(elb, alb)


@pytest.fixture
def https(elb, alb):
    return make_https_listener(elb, alb)
