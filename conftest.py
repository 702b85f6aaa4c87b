"""Keeps every test, example and kernel away from the user's own records."""

import pytest

from ipymines.records import _database


@pytest.fixture(autouse=True)
def records_home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("records")
    monkeypatch.setenv("IPYMINES_HOME", str(folder))
    yield folder
    _database._databases.clear()  # or writes that a test has blocked would be tried at exit
