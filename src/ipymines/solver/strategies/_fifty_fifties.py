"""50/50s: two arrangements of mines that no number will ever tell apart."""

from collections.abc import Iterator
from typing import NamedTuple

from ipymines.board import agreeing, members
from ipymines.solver.counting import Clue
from ipymines.solver.strategies._stuck import StuckPosition

# A 50/50 that needs more mines than this to fall just so is too unlikely to matter.
_MOST_WITNESSES = 2


class FiftyFifty(NamedTuple):
    """Cells that come down to a 50/50 if they fit `pattern` and all their witnesses are mines."""

    cells: int
    pattern: tuple[Clue, ...]
    witnesses: int
    """The unknown cells whose numbers would tell the two arrangements apart."""

    def chance(self, stuck: StuckPosition) -> float:
        """Return the chance that it does come to a 50/50."""
        return stuck.chance_of(*self.pattern, *((cell, 1) for cell in members(self.witnesses)))

    def is_due(self, stuck: StuckPosition) -> bool:
        """Tell whether waiting cannot help, so that it is best to guess now and learn from it."""
        if self.witnesses:
            return False
        if self.cells.bit_count() == 2:
            return not stuck.chance_of((self.cells, 2))
        return self.chance(stuck) == 1


def fifty_fifties(stuck: StuckPosition) -> list[FiftyFifty]:
    """Return the 50/50s that a position has, or may come to have."""
    lattice, unknown, opened = stuck.lattice, stuck.unknown, stuck.known.opened
    found: dict[int, FiftyFifty] = {}
    for heads, tails, pattern in (*_chains(stuck), *_pairs_and_squares(stuck)):
        cells = heads | tails
        outside = (unknown | opened) ^ cells
        witnesses = outside ^ agreeing(outside, lattice.count(heads), lattice.count(tails))
        if not witnesses & opened and witnesses.bit_count() <= _MOST_WITNESSES:
            found.setdefault(cells, FiftyFifty(cells, pattern, witnesses))
    return list(found.values())


def _chains(stuck: StuckPosition) -> Iterator[tuple[int, int, tuple[Clue, ...]]]:
    """Yield the two arrangements of cells that are linked by "one mine in these two"."""
    links = [cells for cells, need in stuck.clues if need == 1 and cells.bit_count() == 2]
    while links:
        first = links.pop()
        heads, tails = members(first)
        while link := next((link for link in links if link & (heads | tails)), 0):
            links.remove(link)
            if link & heads:
                tails |= link & ~heads
            else:
                heads |= link & ~tails
        if heads.bit_count() == tails.bit_count():
            yield heads, tails, ((first, 1),)


def _pairs_and_squares(stuck: StuckPosition) -> Iterator[tuple[int, int, tuple[Clue, ...]]]:
    """Yield one mine in two adjacent cells, and two on a diagonal of a square, near a number."""
    lattice, unknown, opened = stuck.lattice, stuck.unknown, stuck.known.opened
    right, down = 4, lattice.row_bits
    across = unknown & unknown >> right & lattice.not_right
    near = lattice.spread(stuck.frontier)
    # A pair's witnesses are the three cells beyond each of its ends.
    in_column = opened | opened << down | opened >> down
    in_row = opened | (opened & lattice.not_right) << right | (opened & lattice.not_left) >> right
    seen = (in_column & lattice.not_right) << right | (in_column & lattice.not_left) >> 2 * right
    for cell in members(across & near & ~seen):
        yield cell, cell << right, ((cell | cell << right, 1),)
    for cell in members(unknown & unknown >> down & near & ~(in_row << down | in_row >> 2 * down)):
        yield cell, cell << down, ((cell | cell << down, 1),)
    for cell in members(across & across >> down & near):
        top, side = cell | cell << right, cell | cell << down
        pattern = (top, 1), (top << down, 1), (side, 1)
        yield cell | cell << right + down, cell << right | cell << down, pattern
