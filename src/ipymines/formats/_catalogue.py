"""Every format: its name, its suffixes, what it holds, and how to tell it from the others."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ipymines.board import Board, MinesError, Position
from ipymines.formats import (
    _avf,
    _grid,
    _html,
    _json,
    _links,
    _mbf,
    _mine,
    _npy,
    _rawvf,
    _tatham,
    _url,
)
from ipymines.formats._text import HEAD, decode, lines_of
from ipymines.game import Game

Thing = Board | Position | Game
_UNSUPPORTED = (".rmv", ".evf", ".mvf")


class Format(NamedTuple):
    """A way to hold a board, a position or a game as bytes."""

    suffixes: tuple[str, ...]
    read: Callable[[bytes], Thing]
    write: Callable[[Any], bytes] | None = None
    holds: tuple[type, ...] = ()
    binary: bool = False


FORMATS = {
    "json": Format((".json",), _json.read, _json.write, (Game,)),
    "html": Format((".html", ".htm"), _html.read, _html.write, (Game,)),
    "text": Format((".txt",), _grid.read, _grid.write_text, (Board,)),
    "csv": Format((".csv",), _grid.read, _grid.write_csv, (Board,)),
    "npy": Format((".npy",), _npy.read, _npy.write, (Board,), binary=True),
    "mbf": Format((".mbf", ".abf"), _mbf.read, _mbf.write, (Board,), binary=True),
    "mine": Format((".mine",), _mine.read, _mine.write, (Position,)),
    "tatham": Format((), _links.reader(_links.parse_tatham), _tatham.write, (Board, Game)),
    "url": Format((), _links.reader(_url.parse), _url.write, (Board,)),
    "id": Format((), _links.reader(Game.from_id)),
    "rawvf": Format((".rawvf",), _rawvf.read),
    "avf": Format((".avf",), _avf.read),
}


def format_by_suffix(path: Path) -> str | None:
    """Return the name of the format that a file's suffix stands for, in any letter case."""
    suffix = path.suffix.lower()
    if suffix in _UNSUPPORTED:
        raise _unsupported(suffix[1:].upper())
    return next((name for name, form in FORMATS.items() if suffix in form.suffixes), None)


def format_by_content(data: bytes) -> str:
    """Return the name of the format that a file starts like. Whatever is unknown may be a grid."""
    if data.startswith(b"*rmv"):
        raise _unsupported("RMV")
    if data.startswith(_npy.MAGIC):
        return "npy"
    text = decode(data[:HEAD]).strip()
    top = [line.text for line in islice(lines_of(text), 2)]
    if text.startswith("{"):
        return "json"
    if text.lower().startswith("<!doctype html"):
        return "html"
    if _rawvf.recognises(text):
        return "rawvf"
    if top and _mine.HEADER.fullmatch(top[0]) and ("H" in text or "F" in text):
        return "mine"
    # A title may start like an ID or be a URL, but then a row of a grid follows it.
    if top and " " not in top[0] and (link := _links.format_of(top[0])):
        titled = link == "url" and "m=" not in top[0] and len(top) > 1
        return "text" if titled else link
    return "text"


def _unsupported(name: str) -> MinesError:
    advice = (
        "save the replay as RAWVF or AVF"
        if name == "EVF"
        else "the converter at github.com/thefinerminer/minesweeper-rawvf turns them into RAWVF"
    )
    return MinesError(f"{name} replays are not supported; {advice}")
