"""Keeps every test, example and kernel away from the user's own records."""

import pytest


@pytest.fixture(autouse=True)
def records_home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("records")
    monkeypatch.setenv("IPYMINES_HOME", str(folder))
    return folder
