"""A position with no safe cell, and what would follow from suppositions about it."""

from collections.abc import Iterator
from functools import cached_property, reduce
from operator import or_

from ipymines.board import members
from ipymines.solver.counting import Budget, Clue, Knowledge, Odds, Part, Sweep, Tally, odds


class StuckPosition:
    """A position in which every unknown cell is a mine in some layouts and safe in others."""

    def __init__(self, known: Knowledge, parts: list[Part], counted: Odds, budget: Budget) -> None:
        self.known = known
        self.lattice = known.lattice
        self.unknown = known.unknown
        self.parts = parts
        self.odds = counted
        self.budget = budget
        self._mines_left = known.mines_left

    @cached_property
    def clues(self) -> list[Clue]:
        """The clues of all the parts."""
        return [clue for part in self.parts for clue in part.clues]

    @cached_property
    def frontier(self) -> int:
        """The unknown cells that touch a number."""
        return sum(part.tally.cells for part in self.parts)

    def unknown_around(self, cell: int) -> int:
        """Return a cell's unknown neighbours."""
        return self.lattice.around(cell) & self.unknown

    def after_opening(self, cell: int, wanted: int) -> Iterator[Odds]:
        """Yield the odds that would follow each number that a cell can show.

        A number is left out if simple deductions would then find one of the `wanted` cells safe.
        """
        around, known, lattice = self.unknown_around(cell), self.known, self.lattice
        clues, others = self._touching(around | cell)
        needs, found = [need for _, need in clues], (lattice.around(cell) & known.mines).bit_count()
        least, most = 0, around.bit_count()
        for cells, need in clues:
            if shared := cells & around:
                least = max(least, need - (cells & ~cell ^ shared).bit_count())
                most = min(most, need + (around ^ shared).bit_count())
        sweep = None
        for number in range(least, most + 1):
            then = known.copy()
            then.see(known.opened | cell, known.numbers | cell * (found + number))
            while not then.safe & wanted and (
                then.use_single_numbers() or then.use_adjacent_pairs()
            ):
                pass
            if then.safe & wanted:
                continue
            sweep = sweep or Sweep([*(cells & ~cell for cells, _ in clues), around])
            if tally := sweep.tally([*needs, number], self.budget):
                counted = odds([*others, tally], self.unknown ^ cell, self._mines_left)
                if counted.layouts:
                    yield counted

    def chance_of(self, *suppositions: Clue) -> float:
        """Return the chance that some sets of unknown cells hold exactly these numbers of mines."""
        clues, others = self._touching(reduce(or_, (cells for cells, _ in suppositions)))
        cells, needs = zip(*clues, *suppositions, strict=True)
        tally = Sweep(cells).tally(needs, self.budget)
        if tally is None:
            return 0.0
        return odds([*others, tally], self.unknown, self._mines_left).layouts / self.odds.layouts

    def cells_within(self, highest_risk: float) -> list[tuple[float, int]]:
        """Return each cell of at most this risk, safest first, then by fewest unknown neighbours.

        Of the cells far from every number, those with as many neighbours are all alike, so one
        stands for them.
        """
        found = []
        plain = self.unknown & ~self.lattice.spread(self.frontier | self.known.mines)
        for risk, cells in self.odds.risks:
            if risk <= highest_risk:
                chosen = cells & ~plain | self.lattice.one_of_each_kind(cells & plain)
                found += [
                    (risk, self.unknown_around(cell).bit_count(), cell) for cell in members(chosen)
                ]
        return [(risk, cell) for risk, _, cell in sorted(found)]

    def _touching(self, cells: int) -> tuple[list[Clue], list[Tally]]:
        """Return the clues of the parts that have any of these cells, and the other tallies."""
        clues: list[Clue] = []
        others = []
        for part in self.parts:
            if part.tally.cells & cells:
                clues += part.clues
            else:
                others.append(part.tally)
        return clues, others
