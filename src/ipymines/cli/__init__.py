"""The `ipymines` command. Each of its forms has a module of its own."""

import importlib
import sys

from ipymines.cli._commands import COMMANDS

__all__ = ["main"]


def main(argv: list[str] | None = None) -> None:
    """Run the command with these arguments, by default those of the process."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    name = arguments.pop(0) if arguments and arguments[0] in COMMANDS else "lab"
    importlib.import_module(f"ipymines.cli._{name}").run(arguments)
