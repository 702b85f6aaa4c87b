"""Text grids and CSV, as people type them and as spreadsheets and pandas save them.

A blank can be a cell, a margin or a gap between cells. Where the grid does not show which, each
reading is tried, and the file is refused if they give different boards.
"""

import re
from collections.abc import Callable

import numpy as np

from ipymines.board import MAX_SIDE, Board, MinesError, describe, show
from ipymines.formats._cells import ADVICE, BLANK, DOT, FALSE, STRAY, code_of, first, holds
from ipymines.formats._table import (
    Split,
    Table,
    is_prose,
    is_title,
    splitter,
    tabulate,
    tabulate_labelled,
)
from ipymines.formats._text import NOT_TEXT, Line, decode, lines_of, text_of

_MAX_LINES = 3 * MAX_SIDE  # room for titles, and for lines of spaces between the rows
_MAX_LENGTH = 32 * MAX_SIDE  # numpy.savetxt spends 26 characters on a cell
_MAX_TITLES = 20
_GAP = re.compile(r"\S\s+\S")
_BORDERED = re.compile(r"\s*\|.+\|\s*")
_FILL_BLANKS = 'write "." in every blank cell'


def read(data: bytes) -> Board:
    """Return the board that a grid shows."""
    lines = _lines(decode(data))
    filled = [line for line in lines if not line.text.isspace()]
    if not filled:
        raise MinesError(f"it is blank; {ADVICE}")
    titles = _count_titles(filled)
    split = _splitter(filled[titles:])
    width = len(split(filled[titles].text))
    while titles and not all(is_title(line.text, split, width) for line in filled[:titles]):
        titles -= 1
    above = filled[titles - 1].number if titles else 0
    lines = [line for line in lines if line.number > above]
    if split in (str.split, str.strip):
        return _read_spaced(lines, split)
    rows = [line for line in lines if not line.text.isspace() or len(split(line.text)) == width > 1]
    if all(_BORDERED.fullmatch(line.text) for line in rows):
        rows = [line._replace(text=line.text.strip()[1:-1]) for line in rows]
    return _read_delimited(rows, split, titled=titles > 0)


def write_text(board: Board) -> bytes:
    """Return lines of "*" and "."."""
    return board.to_text().encode() + b"\n"


def write_csv(board: Board) -> bytes:
    """Return lines of 1 and 0 with commas between them."""
    rows, cols = board.shape
    characters = np.full((rows, 2 * cols - 1), ord(","), dtype=np.uint8)
    characters[:, ::2] = board.mines.view(np.uint8) + ord("0")
    data = text_of(characters)
    if data.startswith(b"0,1\n"):  # which is also the header that pandas gives two columns
        return data.replace(b"0", b"FALSE").replace(b"1", b"TRUE")
    return data


def _lines(text: str) -> list[Line]:
    if "\0" in text:
        raise MinesError(NOT_TEXT)
    lines: list[Line] = []
    for line in lines_of(text, stripped=False):
        if len(lines) == _MAX_LINES or len(line.text) > _MAX_LENGTH:
            raise MinesError(
                f"by line {line.number} it is too large for a board, "
                f"whose sides run up to {MAX_SIDE:,}"
            )
        lines.append(line)
    fenced = len(lines) > 2 and lines[0].text.startswith("```") and lines[-1].text.strip() == "```"
    return lines[1:-1] if fenced else lines  # as copied from Markdown


def _count_titles(lines: list[Line]) -> int:
    for count, line in enumerate(lines[: _MAX_TITLES + 1]):
        if not is_prose(line.text):
            return count
    raise MinesError(f"line {lines[0].number} is {show(lines[0].text)}, not a row; {ADVICE}")


def _splitter(rows: list[Line]) -> Split:
    for delimiter in ";,|":  # a file with semicolons may have decimal commas
        if delimiter in rows[0].text and not (delimiter == "," and "\t" in rows[0].text.strip()):
            return splitter(delimiter)
    cores = [row.text.strip() for row in rows]
    one_cell_each = all(code_of(core) != STRAY for core in cores)
    # A tab outside a row of several cells is only indentation.
    if any("\t" in text for text in ([row.text for row in rows] if one_cell_each else cores)):
        return splitter("\t")
    if cores[0].startswith('"'):
        return splitter(" ")
    gaps = sum(bool(_GAP.search(core)) for core in cores)
    return str.split if one_cell_each or gaps * 2 >= len(cores) else str.strip


def _read_delimited(rows: list[Line], split: Split, *, titled: bool) -> Board:
    table = tabulate_labelled(rows, split)
    core, top = table.trimmed(), table.line_numbers[0]
    if len(rows) > 1 and top == rows[0].number and list(split(rows[0].text)) == ["0", "1"]:
        raise MinesError(
            f"line {top} could be a row or the header that pandas gives two columns; "
            'write the cells as "*" and ".", or as TRUE and FALSE'
        )
    if holds(table.codes, 0, DOT, FALSE):
        return _without_blanks(core)
    if holds(core.codes, BLANK) or core.codes.shape == table.codes.shape:
        board = table.board()
    else:
        board = _only_reading(table.board, core.board, top)
    if titled and board.shape == table.codes.shape and top == rows[0].number < core.line_numbers[0]:
        raise MinesError(
            f"line {top} could be a row of blank cells or a gap below the title; "
            f"remove the title, or {_FILL_BLANKS}"
        )
    return board


def _without_blanks(table: Table) -> Board:
    if (blanks := table.codes == BLANK).any():
        raise MinesError(
            f"{table.place(*first(blanks))} is blank, though other safe cells are not, "
            "so a value may be missing; fill it in"
        )
    return table.board()


def _read_spaced(lines: list[Line], split: Split) -> Board:
    rows = [line for line in lines if not line.text.isspace()]

    def spaces_ignored() -> Board:
        return _without_blanks((tabulate_labelled if split is str.split else tabulate)(rows, split))

    def spaces_as_cells() -> Board:
        return _spaces_as_cells(lines)

    if _uses(".0", rows) or not _uses(" \xa0", lines) or not _uses("*xXmM", rows):
        return spaces_ignored()
    if _uses("12345678", rows) and all(code_of(word) != STRAY for word in split(rows[0].text)):
        return _only_reading(spaces_ignored, spaces_as_cells, rows[0].number)
    return _only_reading(spaces_as_cells, spaces_ignored, rows[0].number)


def _uses(signs: str, lines: list[Line]) -> bool:
    return any(sign in line.text for sign in signs for line in lines)


def _spaces_as_cells(lines: list[Line]) -> Board:
    # Editors strip the spaces that end a line, which turns a row of blanks into an empty line.
    for expected, line in enumerate(lines, start=lines[0].number):
        if line.number != expected:
            raise MinesError(
                f"line {expected} could be a row of blank cells or a gap; "
                f"remove it, or {_FILL_BLANKS}"
            )
    return tabulate(lines, str).board()


def _only_reading(likely: Callable[[], Board], other: Callable[[], Board], line: int) -> Board:
    """Return the board of the one reading that works. If neither does, blame the likely one."""
    boards, errors = [], []
    for reading in likely, other:
        try:
            boards.append(reading())
        except MinesError as error:
            errors.append(error)
    if not boards:
        raise errors[0]
    if boards[0] != boards[-1]:
        one, two = (describe(board.shape, board.mine_count) for board in boards)
        raise MinesError(
            f"from line {line}, the blanks could be cells or margins, which gives {one} or {two}; "
            f"remove the margins, or {_FILL_BLANKS}"
        )
    return boards[0]
