"""The forms that are one line of text: our game IDs, Tatham's, and board URLs."""

import re
from collections.abc import Callable
from itertools import islice
from urllib.parse import unquote

from ipymines.board import Board
from ipymines.formats import _tatham, _url
from ipymines.formats._text import decode, lines_of
from ipymines.game import QUOTES, Game

_OUR_ID = re.compile(rf"[{QUOTES}]?m[0-9]{{1,4}}-[A-Za-z0-9_\s-]*+[{QUOTES}]?\s*\Z")
_WHITE_SPACE = dict.fromkeys(map(ord, " \t\r\n\xa0"))


def format_of(text: str) -> str | None:
    """Return the name of the form that text seems to be in, even if it is damaged."""
    if _OUR_ID.match(text):
        return "id"
    if _tatham.START.match(text):
        return "tatham"
    if _url.START.match(text):
        return "tatham" if _tatham.START.match(unquote(text[:400].partition("#")[2])) else "url"
    return None


def read(data: bytes, parse: Callable[[str], Board | Game]) -> list[Board | Game]:
    """Return an ID or URL for each line, or the one that is wrapped over all of them."""
    text = decode(data)
    if any(format_of(line.text) for line in islice(lines_of(text), 1, 2)):
        return [parse(line.text) for line in lines_of(text)]
    return [parse(text.translate(_WHITE_SPACE))]


def parse_tatham(text: str) -> Game:
    """Read a Tatham ID, alone or at the end of a link to the web version of Mines."""
    return _tatham.parse(unquote(text.partition("#")[2]) if _url.START.match(text) else text)
