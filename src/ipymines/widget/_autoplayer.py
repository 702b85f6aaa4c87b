"""The bot, playing at a pace that can be watched."""

import threading
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from ipymines.board import Window
from ipymines.game import Game
from ipymines.widget._dealer import Dealer
from ipymines.widget._presenter import Frame, Presenter
from ipymines.widget._worker import spawn

if TYPE_CHECKING:
    from ipymines.game._bot import Bot

# Seconds between moves. Even the shortest lets a click take its turn at the lock.
PAUSES = {"slow": 1.0, "normal": 0.3, "fast": 0.05, "max": 0.001}


@dataclass(eq=False)
class _Run:
    moves: int = 0
    guesses: int = 0
    guessed: bool = False
    playing: bool = True
    wake: threading.Event = field(default_factory=threading.Event)


class Autoplayer:
    """Plays on a thread until stopped. The tally of a game that it finished stays on show."""

    def __init__(self, presenter: Presenter, game: Game, dealer: Dealer) -> None:
        self._presenter = presenter
        self._game = game
        self._dealer = dealer
        self._speed = "normal"
        self._run: _Run | None = None

    def start(self) -> None:
        """Play on from here, if the game is open to a move."""
        game = self._game
        if not (self._run or game.status._over or game.paused or self._dealer.busy):
            self._run = _Run()
            spawn(partial(self._play, self._run))

    def set_speed(self, speed: str) -> None:
        """Change the pace, beginning with the present wait."""
        self._speed = speed
        if self._run:
            self._run.wake.set()

    def changed(self, windows: list[Window] | None) -> None:
        """Stop for a new deal, a pause or the end."""
        if windows is None or self._game.paused:
            self.close()
        elif self._run and self._game.status._over:
            self._run.playing = False
            self._run.wake.set()

    def frame(self) -> Frame:
        """Return the pace and the tally."""
        run = self._run
        return {
            "bot": run
            and {
                "playing": run.playing,
                "speed": self._speed,
                "moves": run.moves,
                "guesses": run.guesses,
                "guessed": run.guessed,
            }
        }

    def close(self) -> None:
        """Stop. The caller holds the lock, so no move can follow."""
        if run := self._run:
            self._run, run.playing = None, False
            run.wake.set()

    def _play(self, run: _Run) -> None:
        presenter = self._presenter
        try:
            bot = self._game._bot("best")
            while run.playing and (cell := bot.choose()) and self._turn(run, bot, cell):
                run.wake.wait(PAUSES[self._speed])
                run.wake.clear()
        except Exception as error:  # noqa: BLE001 - it would vanish with the thread
            presenter.failed(error)
        with presenter.lock:
            if run.playing:
                self.close()
                presenter.refresh()

    def _turn(self, run: _Run, bot: "Bot", cell: tuple[int, int]) -> bool:
        """Make a move, after any search that it needs. Return whether to go on."""
        move = partial(self._move, run, bot, cell)
        with self._presenter.lock:
            if not (run.playing and self._game._awaits_search):
                move()
                return run.playing
            search = self._dealer.start(cell, move)
        search.join()
        return run.playing and self._game._round.deal.fixed

    def _move(self, run: _Run, bot: "Bot", cell: tuple[int, int]) -> None:
        if not run.playing:
            return
        # Counted first, so that the frame which the move publishes has it.
        before = run.moves, run.guesses, run.guessed
        run.moves, run.guesses, run.guessed = run.moves + 1, run.guesses + bot.guessed, bot.guessed
        if bot.play(cell) is None:
            run.moves, run.guesses, run.guessed = before
