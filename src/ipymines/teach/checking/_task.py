"""A click for a student's function to answer, and the right answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ipymines.board import Board, MinesError, Spot, cell_on, neighbours, show
from ipymines.game import MAX_FILLED_CELLS

Cells = frozenset[Spot]

# The function gets lists of lists, and is watched line by line.
MAX_CELLS = MAX_FILLED_CELLS


@dataclass(frozen=True)
class Task:
    """A board, the cell to start on, and the cells that are open already."""

    board: Board
    start: Spot
    already: Cells = frozenset()
    ways: int = 8

    @cached_property
    def counts(self) -> list[list[int]]:
        """The counts with -1 for a mine. A student's function gets a copy."""
        counts: list[list[int]] = np.where(self.board.mines, -1, self.board.counts).tolist()
        return counts

    @cached_property
    def expected(self) -> Cells:
        """The cells that a right function opens."""
        return self.spread([self.start], self.ways)

    def holds(self, cell: Spot) -> bool:
        """Tell whether a cell is on the board."""
        rows, cols = self.board.shape
        return 0 <= cell[0] < rows and 0 <= cell[1] < cols

    def count(self, cell: Spot) -> int:
        """Return a cell's count, or -1 for a mine."""
        return self.counts[cell[0]][cell[1]]

    def around(self, cell: Spot, ways: int = 8) -> list[Spot]:
        """Return a cell's 8 or 4 neighbours on the board."""
        near = neighbours(self.board.shape, *cell)
        return near if ways == 8 else [(r, c) for r, c in near if r == cell[0] or c == cell[1]]

    def spread(self, seeds: Iterable[Spot], ways: int) -> Cells:
        """Return the covered cells that open from these, in 8 or 4 directions."""
        found = set(seeds)
        waiting = list(found)
        while waiting:
            if self.count(cell := waiting.pop()) == 0:
                fresh = set(self.around(cell, ways)) - found - self.already
                found |= fresh
                waiting += fresh
        return frozenset(found - self.already)


def ways_of(neighbours: object) -> int:
    """Check a user's `neighbours`."""
    if not isinstance(neighbours, int | np.integer) or neighbours not in (4, 8):
        raise MinesError(f"neighbours must be 8 or 4, not {show(neighbours)}")
    return int(neighbours)


def task_for(board: object, row: object = None, col: object = None, ways: int = 8) -> Task:
    """Return the task that a user's arguments describe."""
    if not isinstance(board, Board):
        raise MinesError(
            f"board must be a Board, such as Board.random('beginner') or game.board, "
            f"not {show(board)}"
        )
    rows, cols = board.shape
    if rows * cols > MAX_CELLS:
        raise MinesError(f"a board for teaching has up to {MAX_CELLS:,} cells, not {rows}×{cols}")
    if row is None and col is None:
        return Task(board, _in_largest_opening(board), ways=ways)
    start = cell_on(board.shape, row, col)
    if board.mines[start]:
        raise MinesError(f"{start} is a mine; start on a safe cell, or leave out row and col")
    return Task(board, start, ways=ways)


def _in_largest_opening(board: Board) -> Spot:
    labels = board.opening_labels
    chosen = labels == np.bincount(labels[labels > 0]).argmax() if labels.any() else ~board.mines
    cells = np.argwhere(chosen)
    row, col = cells[np.square(cells - cells.mean(axis=0)).sum(axis=1).argmin()].tolist()
    return row, col
