"""Compact records of what a move changed, for undo and redo."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ipymines.board._grid import Grid, Mask, Window


class CellPatch(NamedTuple):
    """One cell, and the codes that it showed."""

    row: int
    col: int
    before: int
    after: int

    @property
    def window(self) -> Window:
        """The rectangle that holds the change."""
        return Window(self.row, self.col, self.row + 1, self.col + 1)

    def revert(self, view: Grid) -> None:
        """Put the old code back."""
        view[self.row, self.col] = self.before

    def repeat(self, view: Grid, counts: Grid) -> None:
        """Make the change again."""
        view[self.row, self.col] = self.after


@dataclass(frozen=True, slots=True)
class AreaPatch:
    """Cells of a window that all showed one code, and were opened.

    They are held as a bit for each cell of the window or as an index for each changed cell,
    whichever is smaller, so a patch never takes more than four bytes a changed cell.
    """

    window: Window
    before: int
    cells: NDArray[Any]

    @classmethod
    def of(cls, window: Window, mask: Mask, count: int, before: int) -> "AreaPatch":
        """Record the `count` cells that are set in `mask`."""
        sparse = count * 32 < mask.size
        cells = np.flatnonzero(mask).astype(np.uint32) if sparse else np.packbits(mask)
        return cls(window, before, cells)

    def revert(self, view: Grid) -> None:
        """Put the old code back."""
        self.window.of(view)[self._where()] = self.before

    def repeat(self, view: Grid, counts: Grid) -> None:
        """Open the cells again."""
        where = self._where()
        self.window.of(view)[where] = self.window.of(counts)[where]

    def _where(self) -> Any:
        if self.cells.dtype == np.uint32:
            return np.unravel_index(self.cells, self.window.shape)
        bits = np.unpackbits(self.cells, count=self.window.area)
        return bits.view(np.bool_).reshape(self.window.shape)


Patch = CellPatch | AreaPatch
