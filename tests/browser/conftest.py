"""The browser tests run the built wheel, in an environment with only its own dependencies."""

import pytest

from tests.support.lab import jupyterlab
from tests.support.player import Player


def pytest_configure(config):
    config.pluginmanager.import_plugin("tests.support.fixtures")


@pytest.fixture(scope="session")
def wheel_python(environment):
    return environment("ipykernel")


@pytest.fixture(scope="session")
def lab(browser, wheel_python, tmp_path_factory):
    with jupyterlab(browser, tmp_path_factory.mktemp("lab"), kernel=wheel_python) as lab:
        yield lab


@pytest.fixture(scope="module")
def page_options():
    return {}


@pytest.fixture(scope="module")
def notebook(lab, page_options):
    with lab.notebook(**page_options) as notebook:
        yield notebook


@pytest.fixture
def show(notebook):
    """Shows `Minesweeper(arguments)` in the module's notebook, and returns its player."""
    yield lambda arguments="", setup="": Player.of(notebook, arguments, setup)
    errors, notebook.errors[:] = list(notebook.errors), []
    assert not errors
