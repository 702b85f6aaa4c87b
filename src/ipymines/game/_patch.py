"""Compact records of what a move changed, for undo and redo."""

from typing import NamedTuple

from ipymines.board import Grid, Region, Window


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


class AreaPatch(NamedTuple):
    """Cells that were opened together, and the code or codes that they showed before."""

    region: Region
    before: Grid | int

    @property
    def window(self) -> Window:
        """The rectangle that holds the change."""
        return self.region.window

    def revert(self, view: Grid) -> None:
        """Put the old codes back."""
        self.region.write(view, self.before)

    def repeat(self, view: Grid, counts: Grid) -> None:
        """Open the cells."""
        self.region.copy(counts, view)


Patch = CellPatch | AreaPatch
