"""Ready adapters for well-known assignments, to pass as `adapter=` or to learn from.

An adapter gets `counts`, `revealed`, `row` and `col`. It returns the arguments for the student's
function, and a function that reads which cells are open. A third item, if there is one, reads that
from what the function has returned. `agent` is of another kind: it makes a strategy.
"""

from typing import Any

import numpy as np

from ipymines.board import Position
from ipymines.teach.signs import WrongSignError

__all__ = ["agent", "dig", "flood_fill", "update_board"]

Counts = list[list[int]]
Revealed = list[list[bool]]


def update_board(counts: Counts, revealed: Revealed, row: int, col: int) -> tuple[Any, ...]:
    """Call ``updateBoard(board, click)``, as in LeetCode 529.

    A covered cell is "M" for a mine or "E" for none. An open one is "X", "B" for a zero, or a
    digit.
    """
    rows, cols = range(len(counts)), range(len(counts[0]))
    shut = [["M" if count < 0 else "E" for count in line] for line in counts]
    shown = [[{-1: "X", 0: "B"}.get(count, str(count)) for count in line] for line in counts]
    board = [[(shown if revealed[r][c] else shut)[r][c] for c in cols] for r in rows]

    def read(grid: list[list[str]] = board) -> Revealed:
        for r in rows:
            for c in cols:
                if grid[r][c] not in (shut[r][c], shown[r][c]):
                    raise WrongSignError((r, c), grid[r][c], shown[r][c])
        return [[grid[r][c] == shown[r][c] for c in cols] for r in rows]

    return (board, [row, col]), read, read


def flood_fill(counts: Counts, revealed: Revealed, row: int, col: int) -> tuple[Any, ...]:
    """Call ``floodFill(image, row, col, colour)``, as in LeetCode 733.

    It brings ``rule="paint"`` with it, and four neighbours unless you ask for eight. The colour
    is always new to the start, so a function that lacks a guard for an equal one is not caught.
    """
    colour = 10  # which no count is, and no mine: those are 9 here
    rows, cols = range(len(counts)), range(len(counts[0]))
    image = [[colour if revealed[r][c] else counts[r][c] % 10 for c in cols] for r in rows]
    before = [[*line] for line in image]

    def read(grid: list[list[int]] = image) -> Revealed:
        for r in rows:
            for c in cols:
                if grid[r][c] not in (colour, before[r][c]):
                    raise WrongSignError((r, c), grid[r][c], before[r][c])
        return [[value == colour for value in line] for line in grid]

    return (image, row, col, colour), read, read


flood_fill.paints = True  # type: ignore[attr-defined]


def dig(counts: Counts, revealed: Revealed, row: int, col: int) -> tuple[Any, ...]:
    """Call ``dig(game, row, col)`` on a dict, as in MIT's Minesweeper lab.

    That function returns a count and may be started on a mine: to check those too, pass
    ``returns="count", starts="any"``. The lab's years differ in what they call the open cells.
    """
    rows, cols = range(len(counts)), range(len(counts[0]))
    game: dict[str, Any] = {
        "dimensions": (len(rows), len(cols)),
        "board": [["." if count < 0 else count for count in line] for line in counts],
        "visible": revealed,
        "mask": revealed,
        "hidden": [[not seen for seen in line] for line in revealed],
        "state": "ongoing",
    }

    def read() -> Revealed:
        visible, mask, hidden = game["visible"], game["mask"], game["hidden"]
        return [[visible[r][c] or mask[r][c] or not hidden[r][c] for c in cols] for r in rows]

    return (game, row, col), read


def agent(cls: Any) -> type:
    """Return a strategy that plays by a knowledge-based agent, such as `check_agent` takes.

    Each game gets a new ``cls(height, width)``, which is told of every cell that opens.
    """

    class Strategy:
        told: frozenset[tuple[int, ...]] | None = None

        def __call__(self, position: Position) -> Any:
            opened = frozenset(map(tuple, np.argwhere(~position.covered).tolist()))
            if self.told is None or not self.told <= opened:  # the first move, or one after an undo
                self.agent, self.told = cls(*position.shape), frozenset()
            for cell in sorted(opened - self.told):
                self.agent.add_knowledge(cell, position.view.item(cell))
            self.told = opened
            move = self.agent.make_safe_move()
            return self.agent.make_random_move() if move is None else move

    Strategy.__name__ = cls.__name__
    return Strategy
