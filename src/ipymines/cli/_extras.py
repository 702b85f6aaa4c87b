"""Saying which extra a command needs."""

import importlib.util
import sys


def require(module: str, name: str, *, extra: str) -> None:
    """Exit with a message if a module is not installed."""
    if importlib.util.find_spec(module) is None:
        sys.exit(
            f"ipymines: this command needs {name}, which comes with the extra '{extra}'. "
            f'In the project\'s folder, run: pip install ".[{extra}]"'
        )
