import pytest
from support.network import make_subnet, make_vpc


@pytest.fixture
def ec2(aws):
    """Without a default VPC, so that a listing shows only what the test has made."""
    aws.scenario('settings: {"ec2:DefaultVpc": false}')
    return aws.ec2


@pytest.fixture
def vpc(ec2):
    return make_vpc(ec2)


@pytest.fixture
def subnet(ec2, vpc):
    return make_subnet(ec2, vpc)
