import pytest

from ipymines import load


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """One folder for all of a property's examples."""
    return tmp_path_factory.mktemp("formats")


@pytest.fixture(scope="session")
def loaded(folder):
    """Loads text or bytes from a file with a suffix."""

    def loaded(content, suffix=".txt", **options):
        path = folder / f"file{suffix}"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load(path, **options)

    return loaded
