"""From the lines of a grid to its cells, without the titles and labels around them."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ipymines.board import Board, MinesError, board_shape, show
from ipymines.formats._cells import ADVICE, BLANK, FALSE, STRAY, TRUE, Codes, board_of, code_of
from ipymines.formats._text import Line

Split = Callable[[str], Sequence[str]]
"""Cuts a line into cells. A string stands for its characters."""

_CHARACTERS = bytes(code_of(chr(byte)) for byte in range(256))
_INDEX_NAMES = ("", "index", "row", "id", "unnamed: 0")
_TRUTH = re.compile("true|false")
_code = lru_cache(maxsize=64)(code_of)


class Table(NamedTuple):
    """A grid's cells, and where in the file they are."""

    codes: Codes
    line_numbers: list[int]
    skipped_cols: int = 0
    named_cols: int = 0
    """How many columns a header names. None of them is a margin, even if it is blank."""

    def place(self, row: int, col: int) -> str:
        """Say where a cell is, counting from 1 as an editor does."""
        return f"line {self.line_numbers[row]}, cell {self.skipped_cols + col + 1}"

    def board(self) -> Board:
        """Return the board that the cells show."""
        board_shape(*self.codes.shape)
        return board_of(np.ascontiguousarray(self.codes), self.place)

    def trimmed(self) -> "Table":
        """Return the table without its blank rows, and the blank columns at its sides."""
        filled = self.codes != BLANK
        rows, cols = np.flatnonzero(filled.any(axis=1)), np.flatnonzero(filled.any(axis=0))
        if not rows.size:
            return self
        numbers = [self.line_numbers[row] for row in rows]
        left = 0 if self.named_cols else int(cols[0])
        right = max(int(cols[-1]) + 1, self.named_cols)
        return Table(self.codes[rows, left:right], numbers, self.skipped_cols + left)


def splitter(delimiter: str) -> Split:
    """Return a function that cuts a line of CSV."""

    def split(text: str) -> list[str]:
        try:
            return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True))
        except csv.Error:
            return text.split(delimiter)  # the cell at fault is then reported as a stray

    return split


def is_prose(text: str) -> bool:
    """Tell whether a line has more kinds of letter than a slip of the finger would put in a row."""
    letters = {sign for sign in set(_TRUTH.sub("", text.lower())) if sign.isalpha()} - {"x", "m"}
    return len(letters) >= 3 or sum(not letter.isascii() for letter in letters) >= 2


def is_title(text: str, split: Split, width: int) -> bool:
    """Tell a line of prose above a grid from its header, or a first row with mistakes in it."""
    cells = split(text)
    if _holds_row(
        text.split() if isinstance(cells, str) else cells, width, packed=isinstance(cells, str)
    ):
        return False
    if text.lstrip().startswith("#"):
        return True
    codes = [code for code in _codes(cells) if code != BLANK]
    known = len(codes) - codes.count(STRAY)
    if isinstance(cells, str):
        return known * 2 < len(codes) or (len(cells) != width and " " in cells)
    if len(cells) == width:
        few = known * 2 < width if split is str.split else not known
        return few and not _are_names(cells[1:])
    return known * 2 <= len(codes) or len(cells) < width - 1


def _holds_row(parts: Sequence[str], width: int, *, packed: bool) -> bool:
    """Tell whether a line is a row with a label before it or a comment after it."""
    if packed:  # each part is a word, and a number among words is a year rather than a row
        rows = [word for word in parts if len(word) == width and not word.isdigit()]
        rows += [word for word in parts[:1] if len(word) == width]
        return any(STRAY not in _codes(row) for row in rows)
    ends = (_codes(parts[:width]), _codes(parts[-width:])) if len(parts) > width > 1 else ()
    return any(STRAY not in row and BLANK not in row for row in ends)


def tabulate(lines: list[Line], split: Split) -> Table:
    """Return the cells of lines that must all be rows."""
    rows = [_codes(split(line.text)) for line in lines]
    return _table(lines, rows, split, 0)


def tabulate_labelled(lines: list[Line], split: Split) -> Table:
    """Return the cells of lines that may have a header row and an index column."""
    rows: list[bytes] = []
    filled: list[int] = []
    starts = []
    for number, line in enumerate(lines):
        cells = split(line.text)
        rows.append(row := _codes(cells))
        starts.append(cells[0].strip())
        if filled and row.find(STRAY, 1) >= 0:  # no label, so a table of other data stops here
            raise _stray(line, split, row.find(STRAY, 1))
        if row.count(BLANK) < len(row):
            filled.append(number)
    if len(filled) < 2:
        return _table(lines, rows, split, 0)
    top, width = filled[0], len(rows[filled[1]])
    header = [cell.strip() for cell in split(lines[top].text)]
    # A printed DataFrame has only white space above its index.
    if len(header) == width - 1 and lines[top].text[0].isspace():
        header.insert(0, "")
    index = [starts[number] for number in filled[1:]]
    if len(header) == width:
        both = _has_both_labels(header, index)
        if both or _is_header(header, index):
            skipped = int(both or _is_numbering(index))
            table = _table(lines[top + 1 :], rows[top + 1 :], split, skipped)
            return table._replace(named_cols=len(_without_blank_end(header)) - skipped)
    return _table(lines, rows, split, int(_is_numbering([starts[top], *index])))


def _has_both_labels(header: list[str], index: list[str]) -> bool:
    corner, *names = _without_blank_end(header)
    if _counts_from(0, names) or _is_numbering(names):
        has_corner = _code(corner) in (BLANK, STRAY)
    else:
        has_corner = corner.lower() in _INDEX_NAMES and _are_names(names)
    return has_corner and (_counts_from(0, index) or _counts_from(1, index) or _are_names(index))


def _is_header(header: list[str], starts: list[str]) -> bool:
    names = _without_blank_end(header)
    above_truths = _counts_from(0, names) and all(_code(cell) in (TRUE, FALSE) for cell in starts)
    return above_truths or _is_numbering(names) or _are_names(names)


def _without_blank_end(cells: list[str]) -> list[str]:
    return cells[: max(number for number, cell in enumerate(cells) if cell) + 1]


def _is_numbering(labels: list[str]) -> bool:
    """Tell whether labels count up for longer than the counts along a board's edge ever can."""
    return len(labels) >= 3 and (_counts_from(0, labels) or _counts_from(1, labels))


def _counts_from(start: int, labels: list[str]) -> bool:
    numbered = enumerate(labels, start)
    return bool(labels) and all(label.removesuffix(".0") == str(n) for n, label in numbered)


def _are_names(labels: Sequence[str]) -> bool:
    """Tell whether labels are like "a", "b" or "V1", "V2". "M" and "X" may be among them."""
    return (
        len(set(labels)) == len(labels) > 1
        and all(label[:1].isalpha() for label in labels)
        and _codes(labels).count(STRAY) * 4 > len(labels) * 3
    )


def _codes(cells: Sequence[str]) -> bytes:
    if isinstance(cells, str):
        return cells.encode("latin-1", errors="replace").translate(_CHARACTERS)
    return bytes(map(_code, cells))


def _table(lines: list[Line], rows: list[bytes], split: Split, skipped: int) -> Table:
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for line, row in zip(lines, rows, strict=True):
        if (col := row.find(STRAY, skipped)) >= 0:
            raise _stray(line, split, col)
        if len(row) != width:
            usual = next(line for line, row in zip(lines, rows, strict=True) if len(row) == width)
            raise MinesError(
                f"line {line.number} has {len(row):,} cells but line {usual.number} has {width:,}; "
                "make every row the same length"
            )
    codes = np.frombuffer(b"".join(rows), dtype=np.uint8).reshape(len(rows), width)
    return Table(codes[:, skipped:], [line.number for line in lines], skipped)


def _stray(line: Line, split: Split, col: int) -> MinesError:
    stray = show(split(line.text)[col])
    return MinesError(f"line {line.number}, cell {col + 1} is {stray}; {ADVICE}")
