import pytest
from support.browser import Browser
from support.runner import Bench


@pytest.fixture(scope="session")
def shared_browser(tmp_path_factory):
    with Browser(tmp_path_factory.mktemp("profile")) as browser:
        yield browser


@pytest.fixture
def browser(shared_browser, tmp_path):
    """Leaves a picture of the page in the test's folder."""
    shared_browser.console()
    yield shared_browser
    shared_browser.screenshot(tmp_path / "page.png")
    shared_browser.open("about:blank")


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path).cut_off()


@pytest.fixture
def markup():
    """Text that would show, or run, if a page took it for HTML."""
    return """</pre></td>"'><img src=x onerror="document.title='ran'"><i>&amp;"""
