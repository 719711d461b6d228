import pytest
from support.wafv2 import Waf


@pytest.fixture(params=["REGIONAL", "CLOUDFRONT"])
def waf(aws, request):
    return Waf(aws, request.param)


@pytest.fixture
def other_scope(aws, waf):
    return Waf(aws, "CLOUDFRONT" if waf.scope == "REGIONAL" else "REGIONAL")


@pytest.fixture
def regional(aws):
    return Waf(aws, "REGIONAL")
