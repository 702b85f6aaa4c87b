"""How well a finished game was played."""

from typing import TypedDict

from ipymines.game import State, solved_in

# Beyond this, working out 3BV would hold up the game's last move.
_MAX_CELLS = 4_000_000


class Summary(TypedDict):
    """A finished game's figures. `solved` is the 3BV that was cleared; huge boards have neither."""

    seconds: float
    clicks: int
    bbbv: int | None
    solved: int | None


def summarise(state: State) -> Summary:
    """Return the figures of a finished game."""
    board = state.deal.board
    counted = board.mines.size <= _MAX_CELLS
    return Summary(
        seconds=float(state.watch.read()),
        clicks=state.clicks.total(),
        bbbv=board.stats.bbbv if counted else None,
        solved=solved_in(state) if counted else None,
    )
