"""Exact probabilities on a small board, in whole numbers."""

from functools import lru_cache
from math import comb
from operator import mul
from typing import NamedTuple

from ipymines.solver.counting._knowledge import Knowledge
from ipymines.solver.counting._sweep import Budget, Clue, Sweep, Tally

_comb = lru_cache(maxsize=4096)(comb)


class Part(NamedTuple):
    """A component: clues that share cells with each other and with no other clue."""

    clues: tuple[Clue, ...]
    tally: Tally


class Odds(NamedTuple):
    """How many layouts fit, and the chance of a mine in each unknown cell."""

    layouts: int
    risks: list[tuple[float, int]]
    """Each chance with the set of cells that have it."""

    def certain(self) -> tuple[int, int]:
        """Return the cells that are safe in every layout, and those that are mines."""
        safe = mines = 0
        for risk, cells in self.risks:
            if risk == 0:
                safe |= cells
            elif risk == 1:
                mines |= cells
        return safe, mines


def split(clues: list[Clue]) -> list[tuple[Clue, ...]]:
    """Sort clues into independent components, and drop repeats."""
    components: list[tuple[int, tuple[Clue, ...]]] = []
    seen = 0
    for clue in dict.fromkeys(clues):
        cells = clue[0]
        joined: tuple[Clue, ...] = (clue,)
        if cells & seen:
            apart = []
            for component in components:
                if component[0] & clue[0]:
                    cells |= component[0]
                    joined = component[1] + joined
                else:
                    apart.append(component)
            components = apart
        components.append((cells, joined))
        seen |= cells
    return [joined for _, joined in components]


class Counter:
    """Counts the layouts of independent parts, and remembers them: most outlast many moves."""

    def __init__(self) -> None:
        self._tallies: dict[tuple[Clue, ...], Tally | None] = {}

    def tally(self, clues: tuple[Clue, ...], budget: Budget) -> Tally | None:
        """Count the layouts of some clues. None if there are none."""
        if clues not in self._tallies:
            cells, needs = zip(*clues, strict=True)
            self._tallies[clues] = Sweep(cells).tally(needs, budget)
        return self._tallies[clues]

    def count(self, known: Knowledge, budget: Budget) -> tuple[list[Part], Odds]:
        """Count the layouts of a position's unknown cells. There are none if numbers conflict."""
        parts = []
        for clues in split(known.clues()):
            if (tally := self.tally(clues, budget)) is None:
                return [], Odds(0, [])
            parts.append(Part(clues, tally))
        return parts, odds([part.tally for part in parts], known.unknown, known.mines_left)


def odds(tallies: list[Tally], unknown: int, mines: int) -> Odds:
    """Combine independent tallies with the interior: the unknown cells that no clue touches."""
    risks = []
    interior, factor, flexible = unknown, 1, []
    for tally in tallies:
        interior ^= tally.cells
        mines -= tally.fewest
        if len(tally.layouts) > 1:
            flexible.append(tally)
        else:  # it always holds as many mines, so nothing else bears on it
            count = tally.layouts[0]
            factor *= count
            risks += [(held[0] / (count * size), cells) for cells, size, held in tally.groups]

    # prefixes[i][k]: the layouts of the first i flexible tallies that use k spare mines.
    prefixes = [[1]]
    for tally in flexible:
        prefixes.append(_convolve(prefixes[-1], tally.layouts))
    frontier, room = prefixes.pop(), interior.bit_count()
    # rest[k]: the ways to lay out all that comes later, once k spare mines are used.
    rest = [_comb(room, mines - used) if used <= mines else 0 for used in range(len(frontier))]
    total = sum(map(mul, frontier, rest))
    if not total:
        return Odds(0, [])
    if room:
        inside = sum(map(mul, map(mul, frontier, rest), range(mines, -1, -1)))
        risks.append((inside / (total * room), interior))
    for tally, prefix in zip(reversed(flexible), reversed(prefixes), strict=True):
        weights = [sum(map(mul, prefix, rest[used:])) for used in range(len(tally.layouts))]
        for cells, size, held in tally.groups:
            risks.append((sum(map(mul, held, weights)) / (total * size), cells))
        rest = [sum(map(mul, tally.layouts, rest[used:])) for used in range(len(prefix))]
    return Odds(total * factor, risks)


def _convolve(left: list[int], right: list[int]) -> list[int]:
    product = [0] * (len(left) + len(right) - 1)
    for start, factor in enumerate(left):
        for place, other in enumerate(right, start):
            product[place] += factor * other
    return product
