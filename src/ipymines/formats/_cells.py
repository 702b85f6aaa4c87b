"""What the cells of a grid mean: which are mines, and whether the rest agree."""

import re
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ipymines.board import Board, Mask, MinesError, board_over

Codes = NDArray[np.uint8]
"""For each cell, the digit from 0 to 8 that it holds or one of the codes below."""
Place = Callable[[int, int], str]
"""Says where in its file a row and a column are."""

MINE, DOT, BLANK, TRUE, FALSE, STRAY = range(9, 15)
ADVICE = 'write "*" for a mine and "." for a safe cell, or 1 and 0'

_WORDS = {"*": MINE, "x": MINE, "m": MINE, ".": DOT, "": BLANK, "true": TRUE, "false": FALSE}
# As spreadsheets and numpy.savetxt write whole numbers, too: "1,00" and "1.000e+00".
_NUMBER = re.compile(r"([-−]?)([0-8])(?:[.,]0+)?(?:e[-+]?0+)?")


def code_of(word: str) -> int:
    """Return the code of a cell as it was typed."""
    word = word.strip().lower()
    if not (number := _NUMBER.fullmatch(word)):
        return _WORDS.get(word, STRAY)
    sign, digit = number.groups()
    return {"0": 0, "1": MINE}.get(digit, STRAY) if sign else int(digit)


def holds(codes: Codes, *wanted: int) -> bool:
    """Tell whether any cell has one of these codes."""
    return any((codes == code).any() for code in wanted)


def first(mask: Mask) -> tuple[int, int]:
    """Return the first cell that is set."""
    row, col = divmod(int(mask.argmax()), mask.shape[1])
    return row, col


def board_of(codes: Codes, place: Place) -> Board:
    """Return the board that a grid without strays shows."""
    if holds(codes, TRUE, FALSE):
        if (others := codes < BLANK).any():
            raise MinesError(
                f"{place(*first(others))} is neither TRUE nor FALSE, as other cells are; "
                "write every cell in one way"
            )
        return board_over(codes == TRUE)
    counts = (codes > 0) & (codes <= 8)
    if not holds(codes, MINE):
        if (others := counts & (codes > 1)).any():
            cell = first(others)
            raise MinesError(
                f"{place(*cell)} is {codes[cell]}, but no cell is marked as a mine; "
                'mark the mines with "*" or -1, or use only 1 and 0'
            )
        return board_over(counts)
    board = board_over(codes == MINE)
    if counts.any():
        _check_counts(board, codes, place)
    return board


def _check_counts(board: Board, codes: Codes, place: Place) -> None:
    # Among counts a dot or a blank means 0, as it does on the screen.
    written = codes * (codes <= 8)
    wrong = written != board.counts.view(np.uint8)
    wrong &= ~board.mines
    if wrong.any():
        cell = first(wrong)
        raise MinesError(
            f"{place(*cell)} gives a count of {written[cell]}, but the mines around it number "
            f"{board.counts[cell]}; correct the count or the mines, or leave out all counts"
        )
