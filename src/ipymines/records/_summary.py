"""How well a finished game was played."""

from typing import NamedTuple

import numpy as np

from ipymines.board import solved_bbbv
from ipymines.game._round import Round

# Beyond this, working out 3BV would hold up the game's last move.
_MAX_CELLS = 4_000_000


class Summary(NamedTuple):
    """`solved` is the part of the board's 3BV that was cleared. Both are None on huge boards."""

    seconds: float
    clicks: int
    bbbv: int | None
    solved: int | None


def summarise(now: Round) -> Summary:
    """Return the figures of a finished round."""
    board, seconds, clicks = now.deal.board, now.watch.read(), now.clicks.total()
    if board.mines.size > _MAX_CELLS:
        return Summary(seconds, clicks, None, None)
    solved = solved_bbbv(board, np.greater_equal(now.field.snapshot(), 0))
    return Summary(seconds, clicks, board.stats.bbbv, solved)
