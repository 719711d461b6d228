import pytest
from support.catalog import Catalog


@pytest.fixture
def catalog(aws):
    return Catalog(aws)


@pytest.fixture
def sc(catalog):
    return catalog.client
