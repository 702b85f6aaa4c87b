"""The idle star: which safe cell it hovers over."""

import numpy as np

from ipymines.board import FLAG, Board, Position, Spot
from ipymines.solver.strategies import Player

IDLE_SECONDS = 5.0
MOST_STARS = 24
"""In a row. The last one stays, so that an abandoned game does no work."""
_NEAREST = 8


def perches(position: Position, board: Board, near: Spot) -> list[Spot]:
    """Return the few best covered safe cells: proven ones if there are any, unflagged, and near."""
    proven, guessed = Player("fast", position).next_cells(position)
    if guessed:
        safe = position.frontier & ~board.mines
        cells = np.argwhere(safe if safe.any() else position.covered & ~board.mines)
    else:
        cells = np.array(proven)
    if (unflagged := position.view[*cells.T] != FLAG).any():
        cells = cells[unflagged]
    order = np.argsort(np.abs(cells - near).max(axis=1), kind="stable")
    return [(row, col) for row, col in cells[order[:_NEAREST]].tolist()]
