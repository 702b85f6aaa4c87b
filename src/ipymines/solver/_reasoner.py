"""Follows one game on a small board, and works no harder than it must to find the next cells."""

from collections.abc import Callable

from ipymines.solver._knowledge import Knowledge
from ipymines.solver._odds import Counter, Odds, Part, odds
from ipymines.solver._outlook import Outlook
from ipymines.solver._sweep import Budget


class Reasoner:
    """What it proves stays in `known`, whose numbers must be those of a real layout."""

    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self._counter = Counter()

    def next_cells(self, guess: Callable[[Outlook], int]) -> tuple[int, bool]:
        """Return cells to open, and whether they are one guess instead of proven safe."""
        known = self.known
        while not known.safe and known.deduce():
            pass
        budget = Budget()
        while not known.safe:
            parts, now = self.count(budget)
            safe, mines = now.certain()
            if not safe and not mines:
                return guess(Outlook(known, parts, now, budget)), True
            known.learn(safe, mines)
        return known.safe, False

    def count(self, budget: Budget) -> tuple[list[Part], Odds]:
        """Count the layouts of the unknown cells. There are none if the numbers conflict."""
        known = self.known
        parts = self._counter.parts(known, budget)
        if parts is None:
            return [], Odds(0, [])
        return parts, odds([part.tally for part in parts], known.unknown, known.mines_left)
