"""`ipymines`: copy the notebooks into a folder and open the game in JupyterLab."""

import argparse
import hashlib
import json
import logging
import sys
from pathlib import Path

from ipymines.cli._commands import COMMANDS
from ipymines.cli._extras import require
from ipymines.cli._notebooks import PLAY, shipped_notebooks

_DEFAULT_FOLDER = "ipymines-notebooks"
# Holds the digest of each notebook as it was copied, which tells an edited one from an old one.
_LEDGER = ".ipymines-copies.json"


def run(arguments: list[str]) -> None:
    """Run JupyterLab until the process is interrupted."""
    if {"-h", "--help", "--version"} & set(arguments):
        _parser().parse_known_args(arguments)
    # Only the first word can be the folder: a later one may be the value of a JupyterLab option.
    named = bool(arguments) and not arguments[0].startswith("-")
    folder = Path(arguments.pop(0) if named else _DEFAULT_FOLDER).expanduser().absolute()
    require("jupyterlab", "JupyterLab", extra="lab")
    try:
        kept = _copy_notebooks(shipped_notebooks(), folder)
    except OSError as error:
        sys.exit(f"ipymines: cannot put the notebooks in {folder}: {error}. Name another folder.")
    for name in kept:
        print(f"Keeping your edited {name}. Rename or delete it to get a fresh copy.")
    print(f"The notebooks are in {folder}. Ctrl+C stops JupyterLab.", flush=True)
    if not any(word.startswith(("--debug", "--log-level")) for word in arguments):
        for name in "ServerApp", "LabApp":
            logging.getLogger(name).addFilter(_is_worth_printing)

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{PLAY}", *arguments]
    )


def _is_worth_printing(record: logging.LogRecord) -> bool:
    return record.levelno > logging.INFO or "://" in record.getMessage()


def _parser() -> argparse.ArgumentParser:
    from ipymines import __version__

    parser = argparse.ArgumentParser(
        prog="ipymines",
        usage="%(prog)s [FOLDER] [JupyterLab options]\n       %(prog)s COMMAND [options]",
        description="Copy the notebooks into a folder and open the game in JupyterLab.\n"
        "A notebook that you have edited is never overwritten. Further arguments,\n"
        "such as --no-browser or --port 8899, go to JupyterLab.",
        epilog="commands, each with its own --help:\n"
        + "\n".join(f"  {name:12}{job}" for name, job in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("FOLDER", nargs="?", help=f"default: ./{_DEFAULT_FOLDER}")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    return parser


def _copy_notebooks(source: Path, folder: Path) -> list[str]:
    """Copy notebooks that are missing or unedited, and return the names of the edited ones."""
    folder.mkdir(parents=True, exist_ok=True)
    copied, kept = _read_ledger(folder), []
    before = dict(copied)
    for notebook in sorted(source.glob("*.ipynb")):
        target, content = folder / notebook.name, notebook.read_bytes()
        present = _digest(target.read_bytes()) if target.exists() else None
        if present not in (None, _digest(content), copied.get(notebook.name)):
            kept.append(notebook.name)
            continue
        if present != _digest(content):
            target.write_bytes(content)
        copied[notebook.name] = _digest(content)
    if copied != before:
        (folder / _LEDGER).write_text(json.dumps(copied, indent=1), encoding="utf-8")
    return kept


def _read_ledger(folder: Path) -> dict[str, object]:
    try:
        ledger = json.loads((folder / _LEDGER).read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    return ledger if isinstance(ledger, dict) else {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
