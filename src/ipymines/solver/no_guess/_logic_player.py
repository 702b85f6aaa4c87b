"""A board of any size being played by logic, on which mines can still be moved.

It reasons from one number, or from the difference between two. After either step, any cell that is
still unknown touches both numbers or neither. So moving mines among unknown cells never spoils an
earlier step.
"""

from array import array
from collections import deque

import numpy as np

from ipymines.board import Mask, Window, neighbour_counts

UNKNOWN, OPEN, MINE, _OUTSIDE = range(4)
_BORDER = 2


class LogicPlayer:
    """Plays a layout by logic, a step at a time, and can take steps back.

    A cell is an index into the grid with a border around it, read as one line.
    """

    def __init__(self, mines: Mask) -> None:
        padded, inside = np.pad(mines, _BORDER), np.pad(np.ones_like(mines), _BORDER)
        self._board = Window(0, 0, *mines.shape).moved(_BORDER, _BORDER)
        self._width = width = len(padded[0])
        reach = range(-2, 3)
        self.around = [r * width + c for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
        self._nearby = sorted((r * width + c for r in reach for c in reach if r or c), key=abs)
        self.mine = bytearray(padded.data)
        self.state = bytearray(np.where(inside, np.uint8(UNKNOWN), np.uint8(_OUTSIDE)).data)
        self.unknown = bytearray(neighbour_counts(inside).data)
        """For every cell, how many of its neighbours are unknown."""
        self._need = bytearray(neighbour_counts(padded).data)
        """And how many of those are mines."""
        count = int(np.count_nonzero(mines))
        self.left = [mines.size - count, count]
        """How many safe cells, and how many mines, are unknown."""
        self.trail = array("i")
        """The decided cells, in order."""
        self._begins_step = bytearray(padded.size)
        self.stuck: deque[int] = deque()
        """Numbers that proved nothing when last tried, oldest first."""
        self._plain: deque[int] = deque()
        self._doubtful = array("i")
        self._is_doubtful = bytearray(padded.size)

    def cell(self, row: int, col: int) -> int:
        """Return the index of a cell of the board."""
        return (row + _BORDER) * self._width + col + _BORDER

    def layout(self) -> Mask:
        """Return the mines as they now lie."""
        return self._board.of(np.frombuffer(self.mine, np.bool_).reshape(-1, self._width)).copy()

    def unknown_around(self, cell: int) -> list[int]:
        """Return a cell's unknown neighbours."""
        state = self.state
        return [cell + step for step in self.around if state[cell + step] == UNKNOWN]

    def step(self) -> bool:
        """Make one deduction, by a single number if possible. Return False if there is none."""
        unknown = self.unknown
        while self._plain:
            number = self._plain.popleft()
            if unknown[number] and self.state[number] == OPEN:
                if self._need[number] in (0, unknown[number]):
                    self.decide(self.unknown_around(number))
                    return True
                self._review(number)
        while self._doubtful:
            number = self._doubtful.pop()
            self._is_doubtful[number] = False
            if unknown[number] and self.state[number] == OPEN:
                if proven := self._with_another(number):
                    self.decide(proven)
                    self._review(number)
                    return True
                self.stuck.append(number)
        return False

    def decide(self, cells: list[int]) -> None:
        """Open each of these unknown cells, or mark it if it is a mine."""
        state, unknown, need = self.state, self.unknown, self._need
        for cell in cells:
            mine = self.mine[cell]
            state[cell] = MINE if mine else OPEN
            self.left[mine] -= 1
            self.trail.append(cell)
            self._begins_step[cell] = cell == cells[0]
            for step in self.around:
                other = cell + step
                unknown[other] -= 1
                need[other] -= mine
                if state[other] == OPEN and unknown[other]:
                    self._review(other)
            if not mine:
                self._review(cell)

    def take_back(self, length: int) -> list[int]:
        """Undo whole steps until at most `length` cells are decided, and return their cells."""
        cells: list[int] = []
        while len(self.trail) > length or (cells and not self._begins_step[cells[-1]]):
            cells.append(cell := self.trail.pop())
            self.state[cell] = UNKNOWN
            self.left[self.mine[cell]] += 1
            self._change_around(cell, 1, self.mine[cell])
        return cells

    def flip(self, cell: int) -> None:
        """Put a mine in an unknown cell, or take it out."""
        change = -1 if self.mine[cell] else 1
        self.mine[cell] += change
        self.left[0] -= change
        self.left[1] += change
        self._change_around(cell, 0, change)

    def _change_around(self, cell: int, unknown: int, mines: int) -> None:
        for step in self.around:
            self.unknown[cell + step] += unknown
            self._need[cell + step] += mines
            if self.state[cell + step] == OPEN:
                self._review(cell + step)

    def _review(self, number: int) -> None:
        need = self._need[number]
        if not need or need == self.unknown[number]:
            self._plain.append(number)
        elif not self._is_doubtful[number]:
            self._is_doubtful[number] = True
            self._doubtful.append(number)

    def _with_another(self, number: int) -> list[int]:
        """Return the cells that a number and any one other prove."""
        cells = set(self.unknown_around(number))
        for step in self._nearby:
            if self.state[other := number + step] == OPEN and self.unknown[other]:
                others = set(self.unknown_around(other))
                more = self._need[number] - self._need[other]
                if cells != others and (
                    more == len(cells - others) or -more == len(others - cells)
                ):
                    return sorted(cells ^ others)
        return []
