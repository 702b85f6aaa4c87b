"""The widget's mode, and in arcade mode its timers and messages."""

import threading
from collections.abc import Callable
from time import monotonic

from ipymines.arcade import _boost, _wheel
from ipymines.arcade._arcade import Arcade
from ipymines.board import Window, switch
from ipymines.game import Game
from ipymines.widget._messages import Message
from ipymines.widget._presenter import Frame, Presenter

# So that a game on a slow or stopped clock of its own is not asked about without pause.
_SHORTEST_WAIT = 0.02


class Referee:
    """`arcade` is None in classic mode."""

    messages = frozenset({"spin", "accept"})

    def __init__(
        self, presenter: Presenter, game: Game, cheats: bool, announce: Callable[[str], None]
    ) -> None:
        self._presenter = presenter
        self._game = game
        self._cheats = cheats
        self._announce = announce
        self.arcade: Arcade | None = None
        self._timer: threading.Timer | None = None
        self._due = 0.0

    def enter_arcade(self) -> None:
        """Put the present game under arcade's rules."""
        self.arcade = Arcade(self._game)
        self._announce("arcade")
        self._set_timer()
        self._presenter.refresh()

    def deal(self, mode: str, deal: Callable[[], None]) -> None:
        """Deal a game in a mode. If that fails, nothing changes."""
        arcade, self.arcade = self.arcade, None
        before = self._game._round
        try:
            deal()
        finally:
            if self._game._round is before:
                self.arcade = arcade
        if mode == "arcade":
            self.enter_arcade()
        else:
            self._announce(mode)

    @property
    def mode(self) -> str:
        """Either "classic" or "arcade"."""
        return "arcade" if self.arcade else "classic"

    @property
    def wheel_is_up(self) -> bool:
        """Whether the game waits for the wheel, and for nothing else."""
        return bool(self.arcade and self.arcade.wheel)

    def cheat_boost(self, time: float | None) -> None:
        """Start a boost, if cheats are allowed."""
        if self.arcade and self._cheats:
            self.arcade.cheat_boost(time)
            self._set_timer()

    def receive(self, message: Message) -> None:
        """Spin the wheel or accept its result."""
        if self.arcade and message.deal == self._presenter.deal:
            if message.type == "accept":
                self.arcade.accept()
            elif not (cheat := switch("cheat", message.arguments["cheat"])) or self._cheats:
                self.arcade.spin(cheat=cheat)

    def changed(self, windows: list[Window] | None) -> None:
        """Pass a change on to the rules."""
        if self.arcade:
            self.arcade.changed()
            self._set_timer()

    def frame(self) -> Frame:
        """Return arcade's state. Only a boost and the star tell anything of the layout."""
        arcade, game = self.arcade, self._game
        if arcade is None:
            return {"arcade": None}
        boost, wheel, spared = arcade.boost, arcade.wheel, arcade.spared
        mines = self._presenter.viewports.masks(game._round.deal.board.mines)
        return {
            "arcade": {
                "cheats": self._cheats,
                "boost": {
                    "on": boost.boosting,
                    "cells": boost.cells,
                    "goal": _boost.CELLS,
                    "ends": float(boost.ends),
                    "windowSeconds": _boost.WINDOW_SECONDS,
                    "boostSeconds": _boost.BOOST_SECONDS,
                    "mines": list(mines) if arcade.shows_mines else [],
                },
                "star": None if game.paused else arcade.star and list(arcade.star),
                "spared": spared
                and {
                    "cell": [spared.row, spared.col],
                    "chord": spared.action == "chord",
                    "fresh": arcade.just_spared,
                },
                "wheel": wheel
                and {
                    "hearts": [part in _wheel.HEARTS for part in range(_wheel.PARTS)],
                    "steps": wheel.steps,
                    "saves": wheel.saves,
                },
            }
        }

    def close(self) -> None:
        """Stop the timer, and leave the game to whoever else holds it."""
        if self.arcade:
            self.arcade.close()
        self.arcade = None
        self._set_timer()

    def _set_timer(self) -> None:
        wait = self.arcade.seconds_to_wait() if self.arcade else None
        # One that rings early sets the next, which is cheaper than a new thread for every move.
        if self._timer and (wait is None or monotonic() + wait < self._due - _SHORTEST_WAIT):
            self._timer.cancel()
            self._timer = None
        if self._timer is None and wait is not None:
            wait = max(wait, _SHORTEST_WAIT)
            self._timer, self._due = threading.Timer(wait, self._ring), monotonic() + wait
            self._timer.daemon = True
            self._timer.start()

    def _ring(self) -> None:
        presenter, arcade = self._presenter, self.arcade
        try:
            if arcade:
                arcade.place_star()
        except Exception as error:  # noqa: BLE001 - it would vanish with the thread
            presenter.failed(error)
        with presenter.lock:
            if self._timer is threading.current_thread():
                self._timer = None
                self._set_timer()
            presenter.refresh()
