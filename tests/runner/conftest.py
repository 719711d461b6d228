import pytest
from support.runner import Bench


@pytest.fixture
def real(tmp_path):
    """With the machine's Terraform and provider releases."""
    bench = Bench(tmp_path)
    yield bench
    assert list(bench.temp.glob("squall-*")) == []


@pytest.fixture
def fake(real):
    """With scripts in their place."""
    return real.cut_off()
