import pytest
from support.dns import make_zone


@pytest.fixture
def route53(aws):
    return aws.route53


@pytest.fixture
def zone(route53):
    return make_zone(route53)
