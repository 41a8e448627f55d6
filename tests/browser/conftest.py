import pytest

from scripts.harness import chromium, server
from tests.browser.screen import Screen


# Playwright holds the thread's event loop, which later tests need.
@pytest.fixture(scope="package")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def site():
    with server() as running:
        yield running
        assert "Traceback" not in running.log(), running.log()


@pytest.fixture
def visit(browser, request):
    """Opens an address in a new browser. A path alone is on the shared server."""
    screens = []

    def visit(address, **options):
        if address.startswith("/"):
            address = request.getfixturevalue("site").url + address
        screens.append(Screen(browser, address, **options))
        return screens[-1]

    yield visit
    for screen in screens:
        screen.close()
