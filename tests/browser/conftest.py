import os

import pytest

from tests.browser.jupyter import Server, Tab, chromium, find_chromium


# Package scope: Playwright's event loop must be gone before other tests start their own.
@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        give_up = pytest.fail if os.environ.get("BOWLING_REQUIRE_BROWSER") else pytest.skip
        give_up("no Chromium on PATH or in BOWLING_CHROMIUM")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(browser):
    with Server() as server:
        yield server


@pytest.fixture
def new_tab(browser, server):
    """Opens tabs, and fails the test if one of them logs an error."""
    tabs = []

    def new_tab(**options):
        tabs.append(Tab(browser, server, **options))
        return tabs[-1]

    yield new_tab
    errors = [error for tab in tabs for error in tab.errors]
    for tab in tabs:
        tab.close()
    server.stop_kernels()
    assert errors == []


@pytest.fixture
def tab(new_tab):
    return new_tab()
