import pytest
from support.cloudcontrol import EXISTING, CloudControl


@pytest.fixture
def cc(aws):
    aws.declare(*EXISTING)
    return CloudControl(aws)
