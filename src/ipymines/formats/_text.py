"""A file's bytes as numbered lines, whatever the encoding and the line ends."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ipymines.board import MinesError, show

HEAD = 2**16
"""The bytes at the start of a file that are enough to tell what it is."""
NOT_TEXT = (
    "it is not text; from a spreadsheet save as CSV, and give a binary board or replay its "
    "usual suffix"
)

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_LINE = re.compile(r"[^\n]+")
_FILLED_LINE = re.compile(r"\S[^\n]*")


class Line(NamedTuple):
    """A line, and the number that an editor shows for it."""

    number: int
    text: str


def decode(data: bytes) -> str:
    """Return text whose lines end in LF.

    Bytes that cannot be decoded become U+FFFD, which no format takes for a cell. So a title or a
    player's name may be in any encoding.
    """
    encoding = _encoding(data)
    if len(data) > HEAD:  # decoding binary data is slow, and takes many times its size
        head = data[:HEAD].decode(encoding, errors="replace")
        if (head.count("\0") + head.count("\ufffd")) * 4 > len(head):
            raise MinesError(NOT_TEXT)
    text = data.decode(encoding, errors="replace").lstrip("\ufeff")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero that is half of each ASCII character.
    even, odd = data[0:256:2], data[1:256:2]
    for high, low, encoding in (odd, even, "utf-16-le"), (even, odd, "utf-16-be"):
        if high.count(0) * 2 > len(high) and low.count(0) * 8 < len(low):
            return encoding
    return "utf-8"


def lines_of(text: str, start: int = 0, *, stripped: bool = True) -> Iterator[Line]:
    """Yield the lines that are not empty, one at a time: a list could dwarf the text."""
    number, counted = 1, 0
    for match in (_FILLED_LINE if stripped else _LINE).finditer(text, start):
        number += text.count("\n", counted, match.start())
        counted = match.start()
        yield Line(number, match[0].rstrip() if stripped else match[0])


def block_of(lines: Iterable[Line], shape: tuple[int, int], signs: str) -> NDArray[np.uint8]:
    """Take a row from each line, as a header promised, and return the characters' codes."""
    rows, cols = shape
    block = bytearray()
    for number, text in islice(lines, rows):
        if len(text) != cols:
            raise MinesError(
                f"line {number} has {len(text):,} cells, but the header gives a width of {cols:,}"
            )
        if stray := text.lstrip(signs):
            raise MinesError(
                f"line {number} has {show(stray[0])}, but a cell is one of {' '.join(signs)}"
            )
        block += text.encode()
    if len(block) != rows * cols:
        raise MinesError(
            f"it is cut short: it has {len(block) // cols:,} rows, "
            f"but the header gives a height of {rows:,}"
        )
    return np.frombuffer(block, dtype=np.uint8).reshape(shape)


def text_of(characters: NDArray[np.uint8]) -> bytes:
    """Return a line for each row of character codes."""
    return np.pad(characters, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes()
