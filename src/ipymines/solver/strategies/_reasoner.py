"""Follows one game on a small board, and works no harder than it must to find the next cells."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ipymines.solver.counting import Budget, Counter, Knowledge, lattice_chances
from ipymines.solver.strategies._stuck import StuckPosition


class Reasoner:
    """Finds safe cells by the cheapest means that works, and guesses when there are none.

    What it proves stays in `known`, whose numbers must be those of a real layout.
    """

    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self._counter = Counter()

    def next_cells(self, guess: Callable[[StuckPosition], int]) -> tuple[int, bool]:
        """Return cells to open, and whether they are one guess instead of proven safe."""
        known = self.known
        while not known.safe and known.deduce():
            pass
        budget = Budget()
        while not known.safe:
            parts, counted = self._counter.count(known, budget)
            safe, mines = counted.certain()
            if not safe and not mines:
                return guess(StuckPosition(known, parts, counted, budget)), True
            known.learn(safe, mines)
        return known.safe, False

    def chances(self) -> NDArray[np.float64]:
        """Return each cell's exact chance of a mine, without learning from it."""
        values = lattice_chances(self.known.copy(), self._counter)
        assert values is not None
        return values
