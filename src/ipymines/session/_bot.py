"""The bot, playing at a pace that can be watched."""

from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from ipymines.board import Spot
from ipymines.game import Bot, Engine
from ipymines.session._facts import BotShown, Speed
from ipymines.session._scheduler import Worker
from ipymines.session._search import Searcher

# Seconds between moves. Even the shortest lets a click take its turn at the lock.
PAUSES: dict[Speed, float] = {"slow": 1.0, "normal": 0.3, "fast": 0.05, "max": 0.001}


class _Tally(NamedTuple):
    moves: int = 0
    guesses: int = 0
    guessed: bool = False


class WatchedBot:
    """Plays until it is stopped. The tally of a game that it finished stays on show."""

    def __init__(self, engine: Engine, worker: Worker, searcher: Searcher) -> None:
        self._engine, self._worker, self._searcher = engine, worker, searcher
        self._speed: Speed = "normal"
        self._bot: Bot | None = None
        self._tally = _Tally()

    def start(self) -> None:
        """Play on from here, if the game is open to a move."""
        state = self._engine.state
        if not (self._bot or state.over or state.watch.paused or self._searcher.busy):
            self._bot, self._tally = Bot(self._engine, "best"), _Tally()
            self._think(0)

    def set_speed(self, speed: Speed) -> None:
        """Change the pace, and cut the present wait short."""
        self._speed = speed
        self._think(0)

    def changed(self, *, fresh: bool) -> None:
        """Stop for a new game or a pause. After any other change, see that a move is coming."""
        if fresh or self._engine.state.watch.paused:
            self.stop()
        elif not self._worker.busy:
            self._think(PAUSES[self._speed])

    def stop(self) -> None:
        """Make no more moves, and hide the tally."""
        self._worker.cancel()
        self._bot = None

    def shown(self) -> BotShown | None:
        """Return the pace and the tally."""
        if self._bot is None:
            return None
        playing, (moves, guesses, guessed) = not self._engine.state.over, self._tally
        return BotShown(
            playing=playing, speed=self._speed, moves=moves, guesses=guesses, guessed=guessed
        )

    def _think(self, after: float) -> None:
        if self._bot and not (self._engine.state.over or self._searcher.busy):
            self._worker.submit(self._bot.choose, self._take, after)

    def _take(self, outcome: Future[Spot | None]) -> None:
        if outcome.exception():
            self.stop()
        state, cell = self._engine.state, outcome.result()
        if cell and not self._searcher.busy:
            waits = state.rules.no_guess and not state.deal.fixed
            if not waits or self._searcher.find(cell, partial(self._move, cell)):
                self._move(cell, True)

    def _move(self, cell: Spot, has_board: bool) -> None:
        if not has_board:
            self.stop()
        elif bot := self._bot:
            # Counted first, so that the frame which shows the move has it.
            before = self._tally
            self._tally = _Tally(before.moves + 1, before.guesses + bot.guessed, bot.guessed)
            if not bot.play(cell):
                self._tally = before
                self._think(0)
