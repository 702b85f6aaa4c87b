"""Finding the blocks of rows in a text: between titles, size lines and gaps, or in brackets."""

import re
from collections.abc import Iterator
from itertools import groupby

from ipymines.board import MAX_SIDE, MinesError
from ipymines.formats._cells import LEFT_OUT, SHEET_ERROR, Alphabet
from ipymines.formats._text import NOT_TEXT, Line, lines_of

Block = list[Line]
NESTED = re.compile(r"\[\s*+\[(?!\s*+\[)")
"""The start of a grid in brackets, as JSON, Python and NumPy write one."""

_MAX_LINES = 3 * MAX_SIDE  # room for titles, and for lines of spaces between the rows
_MAX_LENGTH = 32 * MAX_SIDE  # numpy.savetxt spends 26 characters on a cell
_PROSE_LENGTH = 200  # a title shows by then, and reading all of each long row would take seconds
_DECORATION = re.compile(r"```.*|(?=[-\s|:+]++\Z).*(?:---|:-).*")
_SIZE = re.compile(r"\s*+#?\s*+(\d{1,5})[ ,;x×]++(\d{1,5})(?:[ ,;]++\d{1,9})?\s*+")
_BRACKETED_ROW = re.compile(r"\s*+\[([^][]*+)\]\s*+,?\s*+(\]?)")
_WORD = re.compile(r"[^\W\d_]{2,}")


def lines_in(text: str, alphabet: Alphabet) -> list[Line]:
    """Return the lines that are not empty, without Markdown's fences and rules."""
    if "\0" in text:
        raise MinesError(NOT_TEXT)
    lines: list[Line] = []
    for line in lines_of(text, stripped=False):
        if len(lines) == _MAX_LINES or len(line.text) > _MAX_LENGTH:
            raise MinesError(
                f"by line {line.number} it is too large for a board, "
                f"whose sides run up to {MAX_SIDE:,}"
            )
        # A row of dashes alone may be one of cells.
        may_be_row = (
            alphabet.takes_any or alphabet.mine_count is not None
        ) and "|" not in line.text
        if not _DECORATION.fullmatch(line.text) or (may_be_row and "`" not in line.text):
            lines.append(line)
    return lines


def in_brackets(text: str) -> Iterator[list[tuple[int, list[str]]]]:
    """Yield each grid of nested lists, as its rows' line numbers and cells."""
    at = counted = 0
    number = 1
    while start := NESTED.search(text, at):
        rows: list[tuple[int, list[str]]] = []
        at, is_last = start.start() + 1, False
        while not is_last:
            number, counted = number + text.count("\n", counted, at), at
            if not (row := _BRACKETED_ROW.match(text, at)):
                if text[at : at + 80].lstrip().startswith("..."):
                    raise MinesError(f"line {number} is '...'; {LEFT_OUT}")
                raise MinesError(f"it is damaged or cut short: line {number} lacks a bracket")
            if len(rows) == MAX_SIDE or row.end(1) - row.start(1) > _MAX_LENGTH:
                raise MinesError(f"it is too large for a board, whose sides run up to {MAX_SIDE:,}")
            cells = row[1].strip().rstrip(",").split("," if "," in row[1] else None)
            rows.append((number, [_unquoted(cell.strip()) for cell in cells]))
            at, is_last = row.end(), bool(row[2])
        yield rows


def _unquoted(cell: str) -> str:
    return cell.removesuffix(".") if cell[-2:-1].isdigit() else cell.strip("\"'")


def is_prose(text: str, alphabet: Alphabet) -> bool:
    """Tell whether a line has more kinds of letter than a slip of the finger would put in a row."""
    text = text.lstrip()[:_PROSE_LENGTH]
    if SHEET_ERROR.search(text):
        return False
    letters = set(filter(str.isalpha, set(alphabet.without_signs(text))))
    if len(letters) >= 3 or sum(not letter.isascii() for letter in letters) >= 2:
        return True
    # A shorter one starts with a word, and has more after a space, as in "Ex. 1" and "# end".
    word = letters and _WORD.match(text.lstrip("# "))
    return bool(word and len(set(word[0])) > 1 and " " in text.strip())


def is_size(text: str) -> bool:
    """Tell whether a line could give a size."""
    return bool(_SIZE.fullmatch(text))


def by_sizes(lines: list[Line]) -> list[tuple[Block, list[int]]]:
    """Cut lines that start with "ROWS COLS" into such blocks, each with the size that it claims.

    "0 0" ends them. A second pair of numbers, which is a first click, is left out.
    """
    blocks, at = [], 0
    while at < len(lines):
        if not (size := _SIZE.fullmatch(lines[at].text)):
            if not lines[at].text.lstrip().startswith("# "):
                raise MinesError(f"line {lines[at].number} is beyond the size that is given above")
            at += 1
            continue
        rows, cols = map(int, size.groups())
        at += 1 + (cols != 2 and at + 1 < len(lines) and _is_pair(lines[at + 1].text))
        if rows:
            blocks.append((lines[at : at + rows], [rows, cols]))
        at += rows
    return blocks


def _is_pair(text: str) -> bool:
    return is_size(text) and len(text.split()) == 2


def by_titles(lines: list[Line], alphabet: Alphabet) -> list[Block]:
    """Cut lines into blocks at titles, and at gaps unless all the rows have those between them."""
    blocks: list[Block] = []
    for is_title, group in groupby(lines, lambda line: is_prose(line.text, alphabet)):
        part = list(group)
        if is_title:
            is_last = part[-1] is lines[-1]
            if is_last and blocks and not all(line.text.lstrip().startswith("#") for line in part):
                blocks[-1] += part  # to be reported: it may be a row gone wrong
            continue
        places = enumerate(part)
        runs = [
            [line for _, line in run] for _, run in groupby(places, lambda p: p[1].number - p[0])
        ]
        blocks += [part] if len(runs) < 2 or max(map(len, runs)) < 2 else runs
    return [block for block in blocks if any(line.text.strip() for line in block)]
