"""RAWVF replays: "Key: value" lines, "Board:" and its rows, and then a line for each event."""

import re
from collections.abc import Iterable, Iterator

from ipymines.board import MinesError, board_over, board_shape, show, whole_number
from ipymines.formats._mouse import Event, play
from ipymines.formats._text import HEAD, Line, block_of, decode, lines_of
from ipymines.game import Game

_ANY_LINE = re.IGNORECASE | re.MULTILINE | re.ASCII
_BOARD = re.compile(r"^[ \t]*+board[ \t]*+:[ \t]*+$", _ANY_LINE)
_KEY = re.compile(
    r"^[ \t]*+(width|height|mines|squaresize|marks|questionmarks|mode|level)[ \t]*+:(.*)", _ANY_LINE
)
_OTHER_RULES = {"mode": "cheat", "level": "marathon"}
_BUTTON = re.compile(r"(\S++)\s++([lrm][cr]|sc|mt)\b", re.ASCII)
_SECONDS = re.compile(r"-?[0-9]{1,9}(?:[.,][0-9]{1,20})?")
_PIXELS = re.compile(
    r"(?:\s+-?[0-9]{1,9}\s+-?[0-9]{1,9})?\s*\((-?[0-9]{1,9})\s+(-?[0-9]{1,9})\)(?:\s*\([a-z]*\))?"
)
_CUT = re.compile(r"Ev?e?n?t?s?|-?[0-9][0-9.,]*+(?:\s++(?:[a-z]|mv[^)]*+))?")
_ROW = re.compile(r"[*0]++")


def recognises(text: str) -> bool:
    """Tell whether the start of a file is a RAWVF header."""
    board = _BOARD.search(text)
    return bool(board and "width" in _header(text, board.start()))


def read(data: bytes) -> Game:
    """Return the replay, played to its end."""
    if not (marker := _BOARD.search(decode(data[: 4 * HEAD]), 0, HEAD)):
        raise MinesError('it is cut short or is not RAWVF: it has no "Board:" line')
    text = decode(data)
    header = _header(text, marker.start())
    for key, value in _OTHER_RULES.items():
        if header.get(key) == value:
            raise MinesError(
                f'it was played with "{key.title()}: {value}", under other rules; '
                "only ordinary games can be replayed"
            )
    shape = board_shape(_number(header, "height"), _number(header, "width"))
    lines = lines_of(text, marker.end())
    board = board_over(block_of(lines, shape, "*0") == ord("*"))
    if board.mine_count != (mines := _number(header, "mines")):
        raise MinesError(f"its header gives {mines:,} mines, and its board {board.mine_count:,}")
    square = whole_number(
        "SquareSize", _number({"squaresize": "16"} | header, "squaresize"), 1, 999
    )
    marks = "on" in (header.get("marks"), header.get("questionmarks"))
    return play(board, _events(lines, square), question_marks=marks)


def _header(text: str, end: int) -> dict[str, str]:
    return {match[1].lower(): match[2].strip().lower() for match in _KEY.finditer(text, 0, end)}


def _number(header: dict[str, str], key: str) -> int:
    if key not in header:
        raise MinesError(f'its header needs a "{key.title()}:" line')
    if not re.fullmatch("[0-9]{1,20}", header[key]):
        raise MinesError(f"{key.title()} must be a whole number, not {show(header[key])}")
    return int(header[key])


def _events(lines: Iterable[Line], square: int) -> Iterator[Event]:
    number, text = 0, ""
    for number, text in lines:
        if button := _BUTTON.match(text):
            seconds, kind = button.groups()
            pixels = _PIXELS.fullmatch(text, button.end())
            if not _SECONDS.fullmatch(seconds) or not (pixels or kind == "mt"):
                raise MinesError(
                    f"line {number} is damaged or cut short: {show(text)} should be like "
                    f"'1.25 {kind} (40 8)'"
                )
            x, y = map(int, pixels.groups()) if pixels else (0, 0)
            yield Event(float(seconds.replace(",", ".")), kind, y // square, x // square)
        elif "*" in text and _ROW.fullmatch(text):
            raise MinesError(f"line {number} is a row of the board beyond the header's height")
    if _CUT.fullmatch(text):
        raise MinesError(f"it is cut short in line {number}, {show(text)}")
