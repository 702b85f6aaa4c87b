"""The browser tests run the built wheel, in an environment with only its own dependencies."""

import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import chromium
from tests.support.lab import jupyterlab
from tests.support.player import Player

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def project():
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def dist(project, tmp_path_factory):
    """A folder with the sdist, and the wheel built from it."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, project], check=True)
    return folder


@pytest.fixture(scope="session")
def wheel_python(dist, tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    python = folder / "bin" / "python"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    install = [sys.executable, "-m", "pip", "--python", python, "install", "--quiet"]
    subprocess.run([*install, *dist.glob("*.whl"), "ipykernel"], check=True)
    return python


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        yield browser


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
