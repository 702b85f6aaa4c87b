"""One simulated game, which is all that a worker process runs."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ipymines.analysis._verdicts import judge
from ipymines.board import MinesError
from ipymines.game import Bot, Game, Strategy, engine_of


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
    start: tuple[int, int] | None

    def play(self, number: int, seed: int | None) -> Outcome:
        """Play a game to its end. An error says which game it was."""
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
        if callable(self.strategy):  # which does not say when it guesses
            return sum(judgement.risk > 0 for judgement in judge(game))
        return guesses
