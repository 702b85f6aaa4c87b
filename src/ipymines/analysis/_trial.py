"""One simulated game, which is all that a worker process runs."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ipymines.analysis._verdicts import judge
from ipymines.board import Board, MinesError, Spot, cell_on, resolve_seed, show
from ipymines.game import Bot, Game, Strategy, checked_strategy, engine_of


class Outcome(NamedTuple):
    """A row of `simulate`'s table, without the seed."""

    won: bool
    moves: int
    guesses: int
    bbbv: int


@dataclass(frozen=True, slots=True)
class Trial:
    """The checked settings that `simulate` plays each of its games by."""

    options: dict[str, Any]
    """`Game`'s arguments, without the seed."""
    strategy: Strategy
    start: Spot | None
    counts_guesses: bool = True

    @classmethod
    def checked(
        cls,
        caller: Callable[..., object],
        options: dict[str, Any],
        strategy: object,
        start: object,
        seed: object,
    ) -> "Trial":
        """Return the settings of a user's call. Bad ones should fail here, not in a worker."""
        games = inspect.signature(Game).parameters.keys()
        if unknown := options.keys() - games:
            own = inspect.signature(caller).parameters.values()
            names = [p.name for p in own if p.name not in games and p.kind is not p.VAR_KEYWORD]
            raise TypeError(
                f"{caller.__name__} has no option {min(unknown)!r}. "
                f"It takes Game's, and {', '.join(names)}"
            )
        is_given = isinstance(options["level"], Board)  # which refuses all but a default seed
        probe = Game(**options, seed=None if is_given and not seed else resolve_seed(seed))
        return cls(options, checked_strategy(strategy), _first_cell(start, probe.shape))

    def play(self, number: int, seed: int | None) -> Outcome:
        """Play a game to its end. An error says which game it was."""
        seed = None if isinstance(self.options["level"], Board) else seed
        game = Game(**self.options, seed=seed)
        try:
            guesses = self._finish(game)
        except Exception as error:
            which = f"game {number:,}" + ("" if seed is None else f", with seed={seed},")
            cause = error if isinstance(error, MinesError) else f"the strategy raised {error!r}"
            raise MinesError(f"{which} failed at move {len(game.moves):,}: {cause}") from error
        return Outcome(game.status == "won", len(game.moves), guesses, game.board.stats.bbbv)

    def _finish(self, game: Game) -> int:
        """Return how many of the moves could have lost."""
        bot, guesses = Bot(engine_of(game), self.strategy), 0
        if self.start:
            guesses += engine_of(game).state.safe_start() is None and game.mine_count > 0
            game.reveal(*self.start)
        while cell := bot.choose():
            guesses += bot.guessed
            bot.play(cell)
        if callable(self.strategy) and self.counts_guesses:  # which does not say when it guesses
            return sum(judgement.risk > 0 for judgement in judge(game))
        return guesses


def _first_cell(start: Any, shape: tuple[int, int]) -> Spot | None:
    if start is None:
        return None
    try:
        row, col = start
    except (TypeError, ValueError):
        raise MinesError(f"start must be a cell, as (row, col), not {show(start)}") from None
    try:
        return cell_on(shape, row, col)
    except MinesError as error:
        raise MinesError(f"start must be a cell of the board: {error}") from None
