"""Plays a game by a strategy, a move at a time."""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

from ipymines.board import FLAG, MinesError, Position, Spot, cell_on, show
from ipymines.game._move import Move
from ipymines.solver.strategies import STRATEGIES, Player

if TYPE_CHECKING:
    from ipymines.game import Game

Strategy = Literal["best", "fast"] | Callable[[Position], Any]


class Bot:
    """A strategy is shown positions only, and thinks without holding the game's lock."""

    def __init__(self, game: "Game", strategy: Strategy) -> None:
        if not callable(strategy) and not (isinstance(strategy, str) and strategy in STRATEGIES):
            raise MinesError(
                "strategy must be 'best', 'fast' or a function from a Position to (row, col), "
                f"not {show(strategy)}"
            )
        self.guessed = False
        """Whether a built-in strategy's last choice was a guess."""
        self._game = game
        self._strategy = strategy
        self._player: Player | None = None
        self._planned: list[Spot] = []
        self._seen = -1
        """The game's count of changes, as of which the plan holds."""

    def choose(self) -> Spot | None:
        """Return the cell to reveal next, or None after the end."""
        game = self._game
        with game._lock:
            now = game._round
            if now.field.status._over:
                return None
            if self._seen != game._changes:
                self._seen, self._player, self._planned = game._changes, None, []
            self.guessed = False
            while self._planned:
                if now.field.code(*(cell := self._planned.pop())) < 0:
                    return cell
            position, start = game.position, now.safe_start()
        if callable(self._strategy):
            return _covered_cell(self._strategy(position), position)
        if start:
            return start
        self._player = self._player or Player(self._strategy, position)
        cells, self.guessed = self._player.next_cells(position)
        self._planned = cells[:0:-1]
        return cells[0]

    def play(self, cell: Spot) -> Move | None:
        """Reveal the chosen cell, flagged or not, unless the game has changed since `choose`."""
        game = self._game
        with game._lock:
            if self._seen != game._changes:
                return None
            game._round.helped.add("bot")
            if game._round.field.code(*cell) == FLAG:
                self._seen += 1
                game.flag(*cell, on=False)
                if self._seen != game._changes:
                    return None
            # A subscriber's own moves make the count differ from this, and so void the plan.
            self._seen += 1
            return game.reveal(*cell)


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
