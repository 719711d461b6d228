import pytest
from support.cloudcontrol import CloudControl


@pytest.fixture
def cc(aws):
    return CloudControl(aws)
