import pytest
from support.sagemaker import World


@pytest.fixture
def sm(aws):
    return World(aws)
