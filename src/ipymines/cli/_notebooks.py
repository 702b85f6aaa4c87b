"""Where the notebooks that come with ipymines are."""

from pathlib import Path

PLAY = "play.ipynb"


def shipped_notebooks() -> Path:
    """Return their folder: in the package, or beside `src` in a checkout."""
    package = Path(__file__).parents[1]
    in_wheel = package / "notebooks"
    return in_wheel if in_wheel.is_dir() else package.parents[1] / "notebooks"
