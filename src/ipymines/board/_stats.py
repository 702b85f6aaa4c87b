"""Measures of how much work a layout is."""

from functools import cached_property

import numpy as np

from ipymines.board._grid import Grid, Mask, dilate, label
from ipymines.board._lattice import SMALL_CELLS, lattice_of
from ipymines.board._zini import zini

_MAX_CELLS_FOR_ZINI_IN_REPR = 65_536


class Stats:
    """A board's statistics, each worked out when first read.

    Examples
    --------
    >>> from ipymines import Board
    >>> Board.from_text("....*.").stats
    Stats(bbbv=2, openings=1, islands=1, zini=2)
    """

    def __init__(self, mines: Mask, counts: Grid) -> None:
        self._mines = mines
        self._counts = counts

    @property
    def bbbv(self) -> int:
        """3BV: the fewest left clicks that clear the board."""
        return self.openings + self._lone_count

    @property
    def openings(self) -> int:
        """The number of connected regions of zeros."""
        return self._openings

    @property
    def islands(self) -> int:
        """The number of connected groups of numbers that touch no zero."""
        return self._islands

    @property
    def zini(self) -> int:
        """ZiNi: a greedy estimate of the clicks needed with flags and chords."""
        return self._zini

    @cached_property
    def _openings(self) -> int:
        return _count_regions(zeros_of(self._mines, self._counts))

    @cached_property
    def _islands(self) -> int:
        return _count_regions(self._lone())

    @cached_property
    def _lone_count(self) -> int:
        return int(np.count_nonzero(self._lone()))

    @cached_property
    def _zini(self) -> int:
        return zini(self._mines, self._counts, self._lone())

    def _solved(self, opened: Mask) -> int:
        """Return the part of the 3BV that is cleared once these cells are open."""
        begun = _count_regions(zeros_of(self._mines, self._counts), touching=opened)
        return begun + int(np.count_nonzero(opened & self._lone()))

    def _lone(self) -> Mask:
        """Return the numbers that no opening uncovers."""
        return ~(dilate(zeros_of(self._mines, self._counts)) | self._mines)

    def __repr__(self) -> str:
        quick = self._mines.size <= _MAX_CELLS_FOR_ZINI_IN_REPR
        return (
            f"Stats(bbbv={self.bbbv}, openings={self.openings}, islands={self.islands}, "
            f"zini={self.zini if quick else '...'})"
        )


def _count_regions(mask: Mask, touching: Mask | None = None) -> int:
    """Count a mask's connected regions, or only those that share a cell with another mask."""
    if mask.size > SMALL_CELLS:
        labels, count = label(mask)
        if touching is None:
            return count
        return int(np.count_nonzero(np.bincount(labels[touching], minlength=1)[1:]))
    lattice = lattice_of(*mask.shape)
    cells, count = lattice.pack(mask), 0
    left = cells if touching is None else cells & lattice.pack(touching)
    while left:
        left &= ~lattice.flood(left & -left, cells)
        count += 1
    return count


def zeros_of(mines: Mask, counts: Grid) -> Mask:
    """Return the safe cells that touch no mine."""
    zeros: Mask = (counts == 0) & ~mines
    return zeros
