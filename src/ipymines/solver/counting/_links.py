"""The graph of numbers and the unknown cells that they touch, on a board of any size."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ipymines.board import members
from ipymines.solver.counting._sweep import Budget, Clue, Tally

Indices = NDArray[np.intp]


class Excerpt(NamedTuple):
    """Some numbers as clues. Their cells count from bit 0, so equal shapes give equal clues."""

    clues: tuple[Clue, ...]
    cells: list[int]
    """For each bit, an index into `Links.cells`."""

    def risks(self, tally: Tally, share: list[float]) -> Iterator[tuple[int, float, bool]]:
        """Yield each cell, its risk, and whether these clues alone prove it safe.

        `share` is the chance of each of the tally's numbers of mines.
        """
        for cells, size, held in tally.groups:
            # Summing both sides makes a certainty exactly 0 or 1.
            mined = clear = 0.0
            for chance, mines, layouts in zip(share, held, tally.layouts, strict=True):
                if chance:
                    mined += chance * (mines / (layouts * size))
                    clear += chance * ((layouts * size - mines) / (layouts * size))
            for cell in members(cells):
                yield self.cells[cell.bit_length() - 1], mined / (mined + clear), not any(held)


class Links:
    """Which unknown cells each number touches, and how many mines it still needs among them.

    `numbers` and `cells` hold a row and a column each. Everything else indexes those.
    """

    def __init__(
        self,
        numbers: Indices,
        needs: NDArray[np.int8],
        cells: Indices,
        number_of: Indices,
        cell_of: Indices,
    ) -> None:
        self.numbers, self.cells = numbers, cells
        self.needs: list[int] = needs.tolist()
        starts, flat = np.searchsorted(number_of, np.arange(len(numbers) + 1)), cell_of.tolist()
        self.cells_of: list[list[int]] = [flat[a:b] for a, b in pairwise(starts.tolist())]

    def numbers_of(self) -> list[list[int]]:
        """Return the numbers that touch each cell."""
        touching: list[list[int]] = [[] for _ in range(len(self.cells))]
        for number, cells in enumerate(self.cells_of):
            for cell in cells:
                touching[cell].append(number)
        return touching

    def components(self) -> list[list[int]]:
        """Return the numbers in sets that share no cell with each other."""
        numbers_of, unseen = self.numbers_of(), [True] * len(self.numbers)
        components = []
        for first in range(len(unseen)):
            if unseen[first]:
                unseen[first], component = False, [first]
                for number in component:
                    for cell in self.cells_of[number]:
                        for other in numbers_of[cell]:
                            if unseen[other]:
                                unseen[other] = False
                                component.append(other)
                components.append(sorted(component))
        return components

    def excerpt(self, numbers: list[int], budget: Budget) -> Excerpt:
        """Return these numbers as clues."""
        # Each clue's set, and each step of a plan to count them, is as long as all the clues.
        budget.spend(len(numbers) ** 2 // 50)
        bits: dict[int, int] = {}
        clues = []
        for number in numbers:
            cells = sum(1 << bits.setdefault(cell, len(bits)) for cell in self.cells_of[number])
            clues.append((cells, self.needs[number]))
        return Excerpt(tuple(clues), list(bits))
