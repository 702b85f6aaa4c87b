"""load: from a path, an ID or a URL to what it holds."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import SupportsIndex

from ipymines.board import Board, MinesError, Position, choice, show
from ipymines.formats import _disk, _grid, _links, _mbf, _npy
from ipymines.formats._catalogue import (
    FORMATS,
    Thing,
    format_by_content,
    format_by_suffix,
    is_grid_in_json,
)
from ipymines.formats._cells import Alphabet
from ipymines.game import Game

Source = str | os.PathLike[str]
_WANTED = "load takes a path, a game ID or a board URL"


def load(
    source: Source,
    *,
    format: str | None = None,  # noqa: A002
    mine: str | int | None = None,
    mine_count: SupportsIndex | None = None,
) -> Board | Position | Game:
    """Return the board, position or game in a file, a game ID or a board URL.

    A URL is only parsed: nothing is downloaded. Nothing is ever unpickled.

    Parameters
    ----------
    source : str or path
        A file of up to 256 MB, a `Game.id`, an ID from Simon Tatham's Mines, a URL with `b=` and
        `m=`, or MBF as hex pairs.
    format : str, optional
        "json", "text", "csv", "npy", "mbf", "mine", "tatham", "url", "id", "rawvf", "avf", "rmv",
        "evf" or "mvf". By default the suffix decides, or the content if that is ".txt" or unknown.
    mine : str or int, optional
        The sign of a mine in a grid. Every other cell is then safe.
    mine_count : int, optional
        Says that a grid is a position with this many mines, whose digits are open cells.

    Returns
    -------
    Board, Position or Game
        A `Board` from a grid, CSV, `.npy`, MBF or a URL, and a `Position` from `.mine`. A `Game`
        from our JSON, as it was saved; from an ID, with its first cell open; and from a replay,
        played through with its recorded times.

    Raises
    ------
    MinesError
        If the source is missing, damaged, ambiguous, or holds several things.

    Examples
    --------
    >>> print(load("https://llamasweeper.com/#/game/board-editor?b=32&m=40"))
    ..*
    ...
    >>> load("3x2:0,0,u20")
    <Game 2×3, 1 mine, playing>
    """
    things = _load(source, format, mine, mine_count, several=False)
    if len(things) > 1:
        with _naming(source):
            raise MinesError(f"it holds several boards or games ({len(things):,}); use load_all")
    return things[0]


def load_all(
    source: Source,
    *,
    format: str | None = None,  # noqa: A002
    mine: str | int | None = None,
    mine_count: SupportsIndex | None = None,
) -> list[Board | Position | Game]:
    """Return everything in a file that may hold several things, or in a folder and its subfolders.

    It takes `load`'s arguments. A folder's files come in the order of their names. Hidden ones are
    skipped, and so are those that cannot be read and have no suffix that `load` knows.
    """
    if (files := files_in(source)) is None:
        return list(_load(source, format, mine, mine_count, several=True))
    things: list[Thing] = []
    for file in files:
        with suppress(*() if format_by_suffix(file) else (MinesError,)):
            things += _load(file, format, mine, mine_count, several=True)
    return things


def files_in(source: Source) -> list[Path] | None:
    """Return the files under a folder that are not hidden, or None if it is no folder."""
    folder = _disk.path_of(source, _WANTED)
    if not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises for a name as long as an ID
        return None
    return [
        path
        for path in sorted(folder.rglob("*"))
        if not path.is_dir() and not any(part[0] == "." for part in path.relative_to(folder).parts)
    ]


@contextmanager
def _naming(source: Source) -> Iterator[None]:
    try:
        yield
    except MinesError as error:
        raise MinesError(f"cannot load {show(os.fspath(source))}: {error}") from error.__cause__


def _load(
    source: Source, form: str | None, mine: object, count: SupportsIndex | None, *, several: bool
) -> Sequence[Thing]:
    name, alphabet = (
        None if form is None else choice("format", form, FORMATS),
        Alphabet(mine, count),
    )
    link = _format_of_text(source) if isinstance(source, str) else None
    path = None if link else _disk.path_of(source, _WANTED)
    with _naming(source):
        data = _disk.read(path) if path else str(source).encode(errors="replace")
        if not data:
            raise MinesError("the file is empty")
        name = name or (_format_of_file(path, data) if path else str(link))
        if name in ("text", "csv"):
            return _grid.read(data, alphabet, gaps_divide=several)
        if name == "npy":
            return _npy.read(data, alphabet)
        if mine is not None or count is not None:
            raise MinesError(f"it is {name}, and mine= and mine_count= are for grids")
        return FORMATS[name].read(data)


def _format_of_text(source: str) -> str | None:
    """Return the format of a string that is itself the data, and not a file's name."""
    text = source.strip()
    name = _links.format_of(text) or ("mbf" if _mbf.from_hex(text) else None)
    # Path.exists raises for a name as long as an ID.
    return None if name is None or os.path.exists(source) else name  # noqa: PTH110


def _format_of_file(path: Path, data: bytes) -> str:
    name = format_by_suffix(path)
    if name is None or name in ("text", "csv"):
        return format_by_content(data)
    return "text" if name == "json" and is_grid_in_json(data) else name
