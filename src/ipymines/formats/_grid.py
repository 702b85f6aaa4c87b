"""Text grids and CSV, as people type them and as spreadsheets and programs save them.

There are three steps: find a block of rows, cut it into cells, and read those by one alphabet.
A blank can be a cell, a margin or a gap between cells. Where the grid does not show which, each
reading is tried, and the file is refused if they give different boards.
"""

import re
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from ipymines.board import MAX_SIDE, Board, MinesError, Position, board_shape, describe, show
from ipymines.formats import _blocks
from ipymines.formats._blocks import Block, is_prose
from ipymines.formats._cells import ADVICE, BLANK, DOT, FALSE, STRAY, Alphabet, first, holds
from ipymines.formats._table import Split, Table, Tabulator, splitter
from ipymines.formats._text import HEAD, Line, decode, text_of

Grid = Board | Position
_MAX_TITLES = 20
_GAP = re.compile(r"\S\s+\S")
_BORDERED = re.compile(r"\s*\|.+\|\s*")
_FILL_BLANKS = 'write "." in every blank cell'


def read(data: bytes, alphabet: Alphabet | None = None, *, gaps_divide: bool = False) -> list[Grid]:
    """Return the grids in a text. Rows that fit together are one, unless `gaps_divide` them."""
    text, alphabet = decode(data), alphabet or Alphabet()
    if _blocks.NESTED.search(text, 0, HEAD):
        return [_read_cells(rows, alphabet) for rows in _blocks.in_brackets(text)]
    lines = _blocks.lines_in(text, alphabet)
    filled = [line for line in lines if not line.text.isspace()]
    if not filled:
        raise MinesError(f"it is blank; {ADVICE}")
    last = next((line for line in reversed(filled) if not line.text.startswith("# ")), filled[-1])
    alphabet.learn(_splitter([last], alphabet)(last.text))
    try:
        whole = [_read_block(lines, alphabet)]
    except MinesError:
        if grids := _read_parts(lines, alphabet):
            return grids
        raise
    return (gaps_divide and _read_parts(lines, alphabet)) or whole


def _read_parts(lines: Block, alphabet: Alphabet) -> list[Grid]:
    """Return the grids of a text that has sizes, titles or gaps between its rows, if it has."""
    rows = [line for line in lines if not line.text.isspace()]
    if not _blocks.is_size(rows[0].text):
        blocks = _blocks.by_titles(lines, alphabet)
        if len(blocks) > 1 or (blocks and blocks[0][-1] is not lines[-1]):
            with suppress(MinesError):
                return [_read_block(block, alphabet) for block in blocks]
        return []
    with suppress(MinesError):
        sized = [(_read_block(block, alphabet), size) for block, size in _blocks.by_sizes(rows)]
        if all(list(grid.shape) == size for grid, size in sized):
            return [grid for grid, _ in sized]
    return []


def _read_cells(rows: list[tuple[int, list[str]]], alphabet: Alphabet) -> Grid:
    lines = [Line(number, "\0".join(cells)) for number, cells in rows]
    return Tabulator(lambda text: text.split("\0"), alphabet).plain(lines).thing()


def _read_block(lines: Block, alphabet: Alphabet) -> Grid:
    filled = [line for line in lines if not line.text.isspace()]
    titles = _count_titles(filled, alphabet)
    cut = Tabulator(_splitter(filled[titles:], alphabet), alphabet)
    width = len(cut.split(filled[titles].text))
    while titles and not all(cut.is_title(line.text, width) for line in filled[:titles]):
        titles -= 1
    _refuse_oversized(filled[titles:], cut)
    above = filled[titles - 1].number if titles else 0
    lines = [line for line in lines if line.number > above]
    if cut.split in (str.split, str.strip):
        return _read_spaced(lines, cut)
    rows = [row for row in lines if not row.text.isspace() or len(cut.split(row.text)) == width > 1]
    if all(_BORDERED.fullmatch(line.text) for line in rows):
        rows = [line._replace(text=line.text.strip()[1:-1]) for line in rows]
    return _read_delimited(rows, cut, titled=titles > 0)


def _refuse_oversized(rows: Block, cut: Tabulator) -> None:
    """Judge the size by the first rows, since reading all of a huge grid takes seconds."""
    rows = [line for line in rows if line.text.strip(' ,;|"\t')]
    if rows and max(len(rows), len(cut.split(rows[0].text))) > MAX_SIDE:
        top = (cut.plain if cut.split is str.strip else cut.labelled)(rows[:4]).trimmed()
        board_shape(len(rows[4:]) + len(top.codes), top.codes.shape[1])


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


def _count_titles(lines: Block, alphabet: Alphabet) -> int:
    for count, line in enumerate(lines[: _MAX_TITLES + 1]):
        if not is_prose(line.text, alphabet):
            return count
    if not lines:
        raise MinesError("it is cut short")
    raise MinesError(f"line {lines[0].number} is {show(lines[0].text)}, not a row; {ADVICE}")


def _splitter(rows: Block, alphabet: Alphabet) -> Split:
    for delimiter in ";,|":  # a file with semicolons may have decimal commas
        if delimiter in rows[0].text and not (delimiter == "," and "\t" in rows[0].text.strip()):
            return splitter(delimiter)
    cores = [row.text.strip() for row in rows]
    one_cell_each = all(alphabet.code(core) != STRAY for core in cores)
    # A tab outside a row of several cells is only indentation.
    if any("\t" in text for text in ([row.text for row in rows] if one_cell_each else cores)):
        return splitter("\t")
    if cores[0].startswith('"'):
        return splitter(" ")
    gaps = sum(bool(_GAP.search(core, 0, HEAD // 64)) for core in cores)
    return str.split if one_cell_each or gaps * 2 >= len(cores) else str.strip


def _read_delimited(rows: Block, cut: Tabulator, *, titled: bool) -> Grid:
    table = cut.labelled(rows)
    core, top = table.trimmed(), table.line_numbers[0]
    is_first_line = top == rows[0].number
    if len(rows) > 1 and is_first_line and list(cut.split(rows[0].text)) == ["0", "1"]:
        raise MinesError(
            f"line {top} could be a row or the header that pandas gives two columns; "
            'write the cells as "*" and ".", or as TRUE and FALSE'
        )
    if holds(table.codes, 0, DOT, FALSE):
        return _without_blanks(core)
    if holds(core.codes, BLANK) or core.codes.shape == table.codes.shape:
        grid = table.thing()
    else:
        grid = _only_reading(table.thing, core.thing, top)
    if titled and grid.shape == table.codes.shape and is_first_line and top < core.line_numbers[0]:
        raise MinesError(
            f"line {top} could be a row of blank cells or a gap below the title; "
            f"remove the title, or {_FILL_BLANKS}"
        )
    return grid


def _without_blanks(table: Table) -> Grid:
    if (blanks := table.codes == BLANK).any():
        raise MinesError(
            f"{table.place(*first(blanks))} is blank, though other safe cells are not, "
            "so a value may be missing; fill it in"
        )
    return table.thing()


def _read_spaced(lines: Block, cut: Tabulator) -> Grid:
    rows = [line for line in lines if not line.text.isspace()]

    def spaces_ignored() -> Grid:
        return _without_blanks((cut.labelled if cut.split is str.split else cut.plain)(rows))

    def spaces_as_cells() -> Grid:
        # Editors strip the spaces that end a line, which turns a row of blanks into an empty line.
        for expected, line in enumerate(lines, start=lines[0].number):
            if line.number != expected:
                raise MinesError(
                    f"line {expected} could be a row of blank cells or a gap; "
                    f"remove it, or {_FILL_BLANKS}"
                )
        return Tabulator(str, cut.alphabet).plain(lines).thing()

    if _uses(".0", rows) or not _uses(" \xa0", lines):
        return spaces_ignored()
    if cut.alphabet.mine or cut.alphabet.mine_count is not None:  # no counts can settle it
        words = [line.text.split() for line in rows]
        is_spaced = all(len(word) == 1 for row in words for word in row) and len(words[0]) > 1
        is_even = len({len(cut.split(line.text)) for line in rows}) == 1
        if is_spaced and is_even:
            return spaces_ignored()
        return _only_reading(spaces_ignored, spaces_as_cells, rows[0].number)
    if not _uses("*xXmM", rows):
        return spaces_ignored()
    if _uses("12345678", rows) and STRAY not in cut.alphabet.codes(cut.split(rows[0].text)):
        return _only_reading(spaces_ignored, spaces_as_cells, rows[0].number)
    return _only_reading(spaces_as_cells, spaces_ignored, rows[0].number)


def _uses(signs: str, lines: Block) -> bool:
    return any(sign in line.text for sign in signs for line in lines)


def _only_reading(likely: Callable[[], Grid], other: Callable[[], Grid], line: int) -> Grid:
    """Return the grid of the one reading that works. If neither does, blame the likely one."""
    grids, errors = [], []
    for reading in likely, other:
        try:
            grids.append(reading())
        except MinesError as error:
            errors.append(error)
    if not grids:
        raise errors[0]
    if grids[0] != grids[-1]:
        one, two = (describe(grid.shape, grid.mine_count) for grid in grids)
        raise MinesError(
            f"from line {line}, the blanks could be cells or margins, which gives {one} or {two}; "
            f"remove the margins, or {_FILL_BLANKS}"
        )
    return grids[0]
