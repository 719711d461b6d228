import pytest
from support.sagemaker import World
from support.sagemaker_requests import EXISTING


@pytest.fixture(autouse=True)
def declared(aws):
    aws.declare(*EXISTING)


@pytest.fixture
def sm(aws):
    return World(aws)
