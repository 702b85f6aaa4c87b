"""Plays a game by a strategy, a move at a time."""

import operator
from collections.abc import Callable
from typing import Any, Literal

from ipymines.board import FLAG, MinesError, Position, Spot, cell_on, show
from ipymines.game._actions import Flag, Origin, Reveal
from ipymines.game._engine import Engine
from ipymines.solver.strategies import STRATEGIES, Player

Strategy = Literal["best", "fast"] | Callable[[Position], Any]


class Bot:
    """Plays a game by a strategy, which sees only positions and thinks without the lock."""

    def __init__(self, engine: Engine, strategy: Strategy) -> None:
        if not callable(strategy) and not (isinstance(strategy, str) and strategy in STRATEGIES):
            raise MinesError(
                "strategy must be 'best', 'fast' or a function from a Position to (row, col), "
                f"not {show(strategy)}"
            )
        self.guessed = False
        """Whether a built-in strategy's last choice was a guess."""
        self._engine = engine
        self._strategy = strategy
        self._player: Player | None = None
        self._planned: list[Spot] = []
        self._seen = -1
        """The game's revision, as of which the plan holds."""

    def choose(self) -> Spot | None:
        """Return the cell to reveal next, or None after the end."""
        with self._engine.lock:
            state = self._engine.state
            if state.over:
                return None
            if self._seen != state.revision:
                self._seen, self._player, self._planned = state.revision, None, []
            self.guessed = False
            while self._planned:
                if state.cells.code(*(cell := self._planned.pop())) < 0:
                    return cell
            position, start = state.position(), state.safe_start()
        if callable(self._strategy):
            return _covered_cell(self._strategy(position), position)
        if start:
            return start
        self._player = self._player or Player(self._strategy, position)
        cells, self.guessed = self._player.next_cells(position)
        self._planned = cells[:0:-1]
        return cells[0]

    def play(self, cell: Spot) -> bool:
        """Reveal the chosen cell, flagged or not. Return False if the game has changed since."""
        engine = self._engine
        with engine.lock:
            # A subscriber's own moves make the revision differ from ours, and so void the plan.
            if self._seen == engine.state.revision and engine.state.cells.code(*cell) == FLAG:
                self._seen += 1
                engine.play(Flag(*cell, "blank"), Origin.BOT)
            if self._seen != engine.state.revision:
                return False
            self._seen += 1
            return engine.play(Reveal(*cell), Origin.BOT) is not None


def _covered_cell(answer: Any, position: Position) -> Spot:
    try:
        row, col = answer
        operator.index(row), operator.index(col)
    except (TypeError, ValueError):
        raise MinesError(
            f"a strategy must return (row, col) as two whole numbers, not {show(answer)}"
        ) from None
    try:
        cell = cell_on(position.shape, row, col)
    except MinesError as error:
        raise MinesError(f"the strategy chose a cell off the board: {error}") from None
    if position.view[cell] >= 0:
        raise MinesError(
            f"the strategy chose {cell}, which is already open; choose one of position.covered"
        )
    return cell
