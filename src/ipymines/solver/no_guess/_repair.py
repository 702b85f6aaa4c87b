"""Makes a layout solvable by playing it once, and moving mines wherever logic sticks."""

import random
from array import array
from collections.abc import Generator
from functools import cached_property

import numpy as np

from ipymines.board import Mask, Window
from ipymines.solver.no_guess._logic_player import MINE, OPEN, UNKNOWN, LogicPlayer

_REPORT_EVERY = 256
_CHECK_WALLS_EVERY = 32
# It gives up after this many dead ends in a row that get no further than an earlier one.
_MOST_TRIES = 4096
# Cells that are dealt again get no more mines than this, so that play can get through them.
_PASSABLE_DENSITY = 0.35
_LEAST_SETBACK = 6
# With fewer stuck numbers than this, more mines might wall the whole of the open area in.
_FEW_NUMBERS = 6
# A walled-in pocket is filled with mines if that takes no more than this, and else played again.
# Each dead end allows more, until play gets further.
_POCKET_SAFE_CELLS = 8
_MOST_POCKET_SAFE_CELLS = 300


class Repair:
    """One attempt to make a layout solvable. It only swaps unknown cells, so the total stays."""

    def __init__(self, mines: Mask, protected: Window, seed: int) -> None:
        self._play = play = LogicPlayer(mines)
        self._safe_cells = play.left[0]
        # Of its methods, Python promises to keep only this one the same.
        self._random = random.Random(seed).random
        top, left, bottom, right = protected
        play.decide([play.cell(r, c) for r in range(top, bottom) for c in range(left, right)])
        self._start = self._checked = len(play.trail)
        self._tolerance = _POCKET_SAFE_CELLS
        self._uncovered: list[int] = []
        """Cells that were taken back, and may be walled in."""

    def run(self) -> Generator[float, None, Mask | None]:
        """Yield the share that is done, and return a solvable layout or None if none is found."""
        play = self._play
        fewest_left, tries, steps = self._safe_cells, 0, 0
        while play.left[0]:
            if not (steps := steps + 1) % _REPORT_EVERY:
                yield 1 - min(play.left[0], fewest_left) / self._safe_cells
            moved = play.step()
            if moved and len(play.trail) - self._checked < _CHECK_WALLS_EVERY:
                continue
            before = len(play.trail)
            if self._fill_pockets() and (moved or len(play.trail) > before or self._unstick()):
                continue
            if play.left[0] < fewest_left:
                fewest_left, tries = play.left[0], 0
            if (tries := tries + 1) > _MOST_TRIES:
                return None
            # Out of a dead end, every second try goes back further, every fourth further still…
            setback = _LEAST_SETBACK * (tries & -tries) ** 0.6
            self._go_back(self._checked - int(setback))
            self._tolerance = _POCKET_SAFE_CELLS + min(2 * tries, _MOST_POCKET_SAFE_CELLS)
        return play.layout()

    def _unstick(self) -> bool:
        """Make all the unknown cells around one stuck number mines, or all of them safe."""
        play = self._play
        while play.stuck:
            number = play.stuck[0]
            if play.state[number] == OPEN and (cells := play.unknown_around(number)):
                # Filling as often as a cell is a mine keeps the density even.
                fill = (
                    len(play.stuck) > _FEW_NUMBERS
                    and self._random() * sum(play.left) < play.left[1]
                )
                return self._make(cells, int(fill)) or self._make(cells, int(not fill))
            play.stuck.popleft()
        return False

    def _make(self, cells: list[int], mine: int) -> bool:
        """Make these all mines or all safe and decide them, if other cells can make up for it."""
        play = self._play
        if play.left[mine] < len(cells):
            return False
        for cell in cells:
            if play.mine[cell] != mine:
                self._swap(cell, self._draw(mine, cells))
        play.decide(cells)
        return True

    def _fill_pockets(self) -> bool:
        """Fill in what the latest mines have walled off. Return False if that is too much."""
        play = self._play
        if not play.left[0]:
            return True
        walls = [cell for cell in play.trail[self._checked :] if play.mine[cell]]
        suspects = [
            cell for wall in walls if play.unknown[wall] for cell in play.unknown_around(wall)
        ]
        reachable: set[int] = set()
        for cell in suspects + self._uncovered:
            if play.state[cell] == UNKNOWN and (pocket := self._pocket(cell, reachable)):
                too_much = sum(not play.mine[cell] for cell in pocket) > self._tolerance
                if play.left[0] and (too_much or not self._make(pocket, 1)):
                    return False
        self._checked = len(play.trail)
        self._uncovered.clear()
        return True

    def _pocket(self, cell: int, reachable: set[int]) -> list[int]:
        """Return enough of the unknown cells joined to this one, unless one touches a number."""
        state, found, seen = self._play.state, [cell], {cell}
        safe = 0
        for member in found:
            for step in self._play.around:
                if state[other := member + step] == OPEN or other in reachable:
                    reachable.update(seen)
                    return []
                if state[other] == UNKNOWN and other not in seen:
                    seen.add(other)
                    found.append(other)
            safe += not self._play.mine[member]
            if safe > self._tolerance:
                break
        return found

    def _go_back(self, length: int) -> None:
        """Take back all but the first decisions, and deal those cells and their rim again."""
        play, spares = self._play, self._spares
        cells = play.take_back(max(length, self._start))
        for cell in cells:
            spares[play.mine[cell]].append(cell)
        density = min(play.left[1] / sum(play.left), _PASSABLE_DENSITY)
        rim = {other for cell in cells or play.trail[-9:] for other in play.unknown_around(cell)}
        for cell in sorted(sorted(rim.union(cells)), key=lambda _: self._random()):
            mine = int(self._random() < density)
            if mine != play.mine[cell] and play.left[mine]:
                self._swap(cell, self._draw(mine, []))
        self._checked = len(play.trail)
        self._uncovered = [
            cell
            for cell in self._uncovered + cells
            if any(play.state[cell + step] == MINE for step in play.around)
        ]

    @cached_property
    def _spares(self) -> list["array[int]"]:
        """The unknown safe cells and the unknown mines, among stale entries that `_draw` skips."""
        unknown = np.frombuffer(self._play.state, np.uint8) == UNKNOWN
        mines = np.frombuffer(self._play.mine, np.bool_)
        kinds = unknown & ~mines, unknown & mines
        return [array("i", np.flatnonzero(kind).astype(np.intc).tobytes()) for kind in kinds]

    def _draw(self, mine: int, besides: list[int]) -> int:
        play, pool = self._play, self._spares[mine]
        while True:
            place = int(self._random() * len(pool))
            cell, pool[place] = pool[place], pool[-1]
            pool.pop()
            if play.state[cell] == UNKNOWN and play.mine[cell] == mine and cell not in besides:
                return cell

    def _swap(self, *cells: int) -> None:
        for cell in cells:
            self._play.flip(cell)
            self._spares[self._play.mine[cell]].append(cell)
