"""Each host runs the built wheel in an environment of its own, as a user would install it."""

import re
from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("tests.hosts.scenario")

_ONLINE = re.compile(r"^https?://(?!127\.0\.0\.1[:/])")


def pytest_configure(config):
    config.pluginmanager.import_plugin("tests.support.fixtures")


@pytest.fixture
def blocked():
    """The addresses beyond this machine that pages asked for, and were refused."""
    return []


@pytest.fixture
def visit(browser, blocked):
    """Opens an address in a browser that has never been there, and returns the page."""

    def refuse(route):
        blocked.append(route.request.url)
        route.abort()

    def visit(url, **options):
        options = {"viewport": {"width": 1200, "height": 900}, **options}
        context = contexts.enter_context(browser.new_context(**options))
        context.route(_ONLINE, refuse)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.goto(url, timeout=120_000)
        return page

    errors = []
    with ExitStack() as contexts:
        yield visit
    # A host's own errors are not ours. Widgets come from a blob, or from marimo's virtual files.
    assert not [error for error in errors if "blob:" in error or "/@file/" in error]


@pytest.fixture(scope="session")
def serve_python(environment):
    return environment(extra="serve")
