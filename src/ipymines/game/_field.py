"""The cells of a game in play, and what each move does to them."""

import weakref
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ipymines.board import (
    EXPLODED,
    FLAG,
    HIDDEN,
    MINE,
    QUESTION,
    WRONG_FLAG,
    Board,
    Grid,
    Mask,
    Region,
    Window,
    cascade,
    neighbours,
)
from ipymines.game._move import Status
from ipymines.game._patch import AreaPatch, CellPatch, Patch
from ipymines.game._rules import Rules

Cells = list[tuple[int, int]]
Fill = Callable[[Board, Grid, int, int], Mask | None]
"""Stands in for the cascade: from a board, a view and a safe cell to the covered, safe cells to
open. None leaves that reveal to the engine."""
MAX_FILLED_CELLS = 65_536
"""On larger boards, a `Fill` must leave every reveal to the engine."""


class Loan:
    """Lends an array's memory for reading. Every array made from it keeps it alive."""

    def __init__(self, array: Grid) -> None:
        self._array = array
        interface = array.__array_interface__
        self.__array_interface__ = {**interface, "data": (interface["data"][0], True)}


class Effect(NamedTuple):
    """What a move did."""

    patches: tuple[Patch, ...]
    opened: int = 0
    exploded: Cells | None = None
    """The mines that a losing move hit. A strict chord can lose without hitting any."""
    chosen: int = 0
    """How many safe cells the move itself opened, as against its cascades."""


class Field:
    """What the player has opened and marked.

    The array never holds the end of the game. `shown` lays the mines of a loss and the flags of a
    win over the part that is asked for, so ending a huge game costs no more than any other move.
    """

    def __init__(self, shape: tuple[int, int]) -> None:
        self._view: Grid = np.full(shape, HIDDEN, dtype=np.int8)
        self._loan: weakref.ref[Loan] | None = None
        self._flagged: set[tuple[int, int]] = set()
        self.opened = 0
        self.exploded: Cells | None = None
        self.status = Status.READY

    @property
    def flag_count(self) -> int:
        """The flags that the player has placed."""
        return len(self._flagged)

    def code(self, row: int, col: int) -> int:
        """Return what a cell shows during play."""
        code: int = self._view.item(row, col)
        return code

    def snapshot(self) -> Grid:
        """Return the view during play, without copying. It never changes: see `_writable`."""
        loan = self._loan and self._loan()
        if loan is None:
            loan = Loan(self._view)
            self._loan = weakref.ref(loan)
        return np.asarray(loan)

    def _writable(self) -> Grid:
        """Return the array to change, leaving the old one to any snapshot that is still held."""
        if not self._view.flags.writeable or (self._loan and self._loan()):
            self._view = self._view.copy()
        self._loan = None
        return self._view

    def copy(self) -> "Field":
        """Return an independent field, which shares the array until either of them changes."""
        twin = Field.__new__(Field)
        twin.__dict__ = {**vars(self), "_view": self.snapshot(), "_loan": None}
        twin._flagged = set(self._flagged)
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_loan": None}

    def shown(self, board: Board, rows: slice, cols: slice) -> Grid:
        """Return a copy of part of the view, with the end of the game drawn in."""
        view = self._view[rows, cols].copy()
        if not self.status._over:
            return view
        mines = board.mines[rows, cols]
        if self.status is Status.WON:
            np.copyto(view, FLAG, where=mines)
            return view
        flags = view == FLAG
        np.copyto(view, MINE, where=mines > flags)
        np.copyto(view, WRONG_FLAG, where=flags > mines)
        shown_rows, shown_cols = range(board.shape[0])[rows], range(board.shape[1])[cols]
        for row, col in self.exploded or ():
            if row in shown_rows and col in shown_cols:
                view[shown_rows.index(row), shown_cols.index(col)] = EXPLODED
        return view

    def mark(self, row: int, col: int, code: int) -> Effect:
        """Make a covered cell show a flag, a question mark or nothing."""
        patch = CellPatch(row, col, self.code(row, col), code)
        self._writable()[row, col] = code
        self._note_flag(patch)
        return Effect((patch,))

    def _note_flag(self, patch: Patch) -> None:
        if isinstance(patch, CellPatch):
            cell = patch.row, patch.col
            (self._flagged.add if self.code(*cell) == FLAG else self._flagged.discard)(cell)

    def reveal(self, board: Board, cells: Cells, fill: Fill | None) -> Effect:
        """Open covered, unflagged cells, cascading from zeros. A mine among them loses."""
        patches: list[Patch] = []
        before, mines = self.opened, []
        for row, col in cells:
            code = self.code(row, col)
            if code >= 0:  # an earlier cell's cascade got here first
                continue
            if board.mines.item(row, col):
                mines.append((row, col))
            elif fill and (opened := fill(board, self.snapshot(), row, col)) is not None:
                patches.append(self._open(board, Region.of(Window(0, 0, *board.shape), opened)))
            elif count := board.counts.item(row, col):
                self._writable()[row, col] = count
                self.opened += 1
                patches.append(CellPatch(row, col, code, count))
            else:
                patches.append(self._open(board, cascade(board.counts, self._view, [(row, col)])))
        self.exploded = mines or None
        return Effect(tuple(patches), self.opened - before, self.exploded, len(cells) - len(mines))

    def _open(self, board: Board, region: Region) -> Patch:
        asked = region.window.of(self._view).min() == QUESTION
        patch = AreaPatch(region, region.read(self._view) if asked else HIDDEN)
        patch.repeat(self._writable(), board.counts)
        self.opened += region.size
        return patch

    def chord(
        self, board: Board, row: int, col: int, fill: Fill | None, *, strict: bool
    ) -> Effect | None:
        """Open the unflagged neighbours of an open cell that has all its flags."""
        number = self.code(row, col)
        if number < 0:
            return None
        flagged, others = self.covered_around(row, col)
        if len(flagged) == number:
            return self.reveal(board, others, fill) if others else None
        if strict and not all(board.mines[cell] for cell in flagged):
            self.exploded = [cell for cell in others if board.mines[cell]]
            return Effect((), 0, self.exploded)
        return None

    def covered_around(self, row: int, col: int) -> tuple[Cells, Cells]:
        """Return a cell's flagged neighbours, and its other covered ones."""
        rows, cols = self._view.shape
        covered = [cell for cell in neighbours((rows, cols), row, col) if self.code(*cell) < 0]
        flagged = [cell for cell in covered if cell in self._flagged]
        return flagged, [cell for cell in covered if cell not in self._flagged]

    def revert(self, effect: Effect) -> None:
        """Take back the latest move."""
        view = self._writable()
        for patch in effect.patches:
            patch.revert(view)
            self._note_flag(patch)
        self.opened -= effect.opened
        self.exploded = None
        self.status = Status.PLAYING if self.opened else Status.READY

    def repeat(self, board: Board, effect: Effect) -> None:
        """Make a recorded move again, on the cells as they were before it."""
        view = self._writable()
        for patch in effect.patches:
            patch.repeat(view, board.counts)
            self._note_flag(patch)
        self.opened += effect.opened
        self.exploded = effect.exploded

    def judge(self, board: Board, rules: Rules) -> None:
        """Bring the status up to date after a move."""
        if self.exploded is not None:
            self.status = Status.LOST
        if self.status is Status.LOST or not self.opened:
            return
        cleared = self.opened + board.mine_count == self._view.size
        flagged = (
            rules.win_by_flags
            and len(self._flagged) == board.mine_count
            and all(board.mines[cell] for cell in self._flagged)
        )
        self.status = Status.WON if cleared or flagged else Status.PLAYING
