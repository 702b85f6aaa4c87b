"""load: from a path, an ID or a URL to what it holds."""

import os
from pathlib import Path

from ipymines.board import Board, MinesError, Position, choice, show
from ipymines.formats import _disk, _links, _mbf
from ipymines.formats._catalogue import FORMATS, Thing, format_by_content, format_by_suffix
from ipymines.game import Game

_WANTED = "load takes a path, a game ID or a board URL"


def load(
    source: str | os.PathLike[str],
    *,
    format: str | None = None,  # noqa: A002
) -> Board | Position | Game:
    """Return the board, position or game in a file, a game ID or a board URL.

    A URL is only parsed: nothing is downloaded. Nothing is ever unpickled.

    Parameters
    ----------
    source : str or path
        A file of up to 256 MB, a `Game.id`, an ID from Simon Tatham's Mines, a URL with `b=` and
        `m=`, or MBF as hex pairs.
    format : str, optional
        "json", "text", "csv", "npy", "mbf", "mine", "tatham", "url", "id", "rawvf" or "avf". By
        default the suffix decides, or the content if the suffix is ".txt" or unknown.

    Returns
    -------
    Board, Position or Game
        A `Board` from a grid, CSV, `.npy`, MBF or a URL, and a `Position` from `.mine`. A `Game`
        from our JSON, as it was saved; from an ID, with its first cell open; and from a replay,
        played through with its recorded times.

    Raises
    ------
    MinesError
        If the source is missing, damaged, ambiguous or of a format that is not supported.

    Examples
    --------
    >>> print(load("https://llamasweeper.com/#/game/board-editor?b=32&m=40"))
    ..*
    ...
    >>> load("3x2:0,0,u20")
    <Game 2×3, 1 mine, playing>
    """
    name = None if format is None else choice("format", format, FORMATS)
    link = _format_of_text(source) if isinstance(source, str) else None
    path = None if link else _disk.path_of(source, _WANTED)
    try:
        if path:
            return _read(path, name)
        return FORMATS[name or str(link)].read(str(source).encode(errors="replace"))
    except MinesError as error:
        raise MinesError(f"cannot load {show(os.fspath(source))}: {error}") from error.__cause__


def _format_of_text(source: str) -> str | None:
    """Return the format of a string that is itself the data, and not a file's name."""
    text = source.strip()
    name = _links.format_of(text) or ("mbf" if _mbf.from_hex(text) else None)
    # Path.exists raises for a name as long as an ID.
    return None if name is None or os.path.exists(source) else name  # noqa: PTH110


def _read(path: Path, name: str | None) -> Thing:
    by_suffix = name or format_by_suffix(path)
    data = _disk.read(path)
    if not data:
        raise MinesError("the file is empty")
    if name is None and by_suffix in (None, "text", "csv"):
        return FORMATS[format_by_content(data)].read(data)
    return FORMATS[str(by_suffix)].read(data)
