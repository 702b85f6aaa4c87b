"""Arcade mode: the boost, the idle star and the second chance, on one game."""

import random as randomness
from collections.abc import Callable

from ipymines.arcade import _star, _wheel
from ipymines.arcade._boost import Boost, Stretch
from ipymines.arcade._wheel import Wheel
from ipymines.board import Spot
from ipymines.game import Game
from ipymines.game._move import Action, Status


class Arcade:
    """Its only clock is the game's, so a pause stops all its timers.

    Its owner holds the game's lock, except for `place_star`, and calls `changed` after every change
    of the game. `random` returns a number from 0 up to 1.
    """

    def __init__(self, game: Game, random: Callable[[], float] = randomness.random) -> None:
        self._game = game
        self.random = random
        self._begin()

    def _begin(self) -> None:
        self._round = now = self._game._round
        self._played = now.played
        self._boost = Boost()
        self.wheel: Wheel | None = None
        self._moves_at_wheel = 0
        self.spared: Wheel | None = None
        """The click that a heart has discarded, until it can do no more harm."""
        self.just_spared = False
        self._restart_idling(self._game.elapsed)
        if not self._game.status._over:
            now.helped.add("arcade")

    def _restart_idling(self, time: float) -> None:
        self.star: Spot | None = None
        self._idle_since, self._stars = time, 0
        self._perches: list[Spot] = []

    def changed(self) -> None:
        """Take note of what has happened to the game."""
        game, now = self._game, self._game._round
        if now is not self._round:
            self._begin()
            return
        if self.wheel and (not game.paused or len(now.done) != self._moves_at_wheel):
            self.close()
        if now.played != self._played:
            self._played, self.just_spared = now.played, False
            move, effect = now.done[-1]
            if effect.opened:
                self._boost.count(effect.chosen, move.time, game.elapsed)
                self._restart_idling(move.time)
        if (click := self.spared) and not now.would_lose(click.action, click.row, click.col):
            self.spared = None
        if game.status is not Status.PLAYING or (self.star and now.field.code(*self.star) >= 0):
            self._restart_idling(game.elapsed)

    def close(self) -> None:
        """Drop a held click, which the player should not have got away with."""
        if self.wheel:
            self.wheel = None
            self._round.helped.add("python")

    # The boost

    @property
    def boost(self) -> Stretch:
        """The present window or boost."""
        return self._boost.at(self._game.elapsed)

    @property
    def shows_mines(self) -> bool:
        """Whether the player may see every mine just now."""
        return self._under_way and self.boost.boosting

    def cheat_boost(self, time: float | None) -> None:
        """Start a boost that was not earned."""
        if self._under_way:
            self._round.helped.add("cheat")
            self._boost.start(self._game.elapsed if time is None else time)

    # The star

    def seconds_to_wait(self) -> float | None:
        """Return how long until a boost ends or a star is due, or None if neither will."""
        if not self._under_way:
            return None
        times = [self.boost.ends] if self.boost.boosting else []
        if self._stars < _star.MOST_STARS:
            times.append(self._next_star)
        return max(min(times) - self._game.elapsed, 0) if times else None

    def place_star(self) -> None:
        """Move the star if it is due. Finding a cell can take a while, so that holds no lock."""
        game = self._game
        with game._lock:
            if not (self._under_way and self._stars < _star.MOST_STARS):
                return
            if game.elapsed < self._next_star:
                return
            now, changes, perches = self._round, game._changes, self._perches
            position, last = game.position, now.done[-1].move
        perches = perches or _star.perches(position, now.deal.board, (last.row, last.col))
        with game._lock:
            if changes == game._changes:
                others = [cell for cell in perches if cell != self.star] or perches
                self.star, self._perches = others[int(self.random() * len(others))], perches
                due = int((game.elapsed - self._idle_since) // _star.IDLE_SECONDS)
                self._stars = max(due, self._stars + 1)

    @property
    def _next_star(self) -> float:
        return self._idle_since + (self._stars + 1) * _star.IDLE_SECONDS

    @property
    def _under_way(self) -> bool:
        return self._game.status is Status.PLAYING and not self._game.paused

    # The second chance

    def holds(self, action: Action, row: int, col: int, time: float | None) -> bool:
        """Tell whether a click must not be made, because it brings up the wheel or has done."""
        now, spared = self._round, self.spared
        if spared and (spared.action, spared.row, spared.col) == (action, row, col):
            return True
        if "wheel" in now.helped or not now.would_lose(action, row, col):
            return False
        if self.random() >= _wheel.CHANCE:
            return False
        now.helped.add("wheel")
        now.watch.pause(time)
        self.wheel, self._moves_at_wheel = Wheel(action, row, col), len(now.done)
        self._game._changed([])
        return True

    def spin(self, *, cheat: bool) -> None:
        """Decide the wheel, if it is up and not yet spun."""
        if self.wheel and self.wheel.steps is None:
            steps = _wheel.STEPS[int(self.random() * len(_wheel.STEPS))]
            self.wheel.steps = _wheel.CHEAT_STEPS if cheat else steps
            if cheat:
                self._round.helped.add("cheat")

    def accept(self) -> None:
        """Take a spun wheel's result."""
        if self.wheel and self.wheel.steps is not None:
            self.settle()

    def settle(self) -> None:
        """End any wheel, spun or not: a heart discards the click, and anything else makes it."""
        wheel, game = self.wheel, self._game
        if wheel is None:
            return
        self.wheel = None
        if wheel.saves:
            self._round.clicks[wheel.action] += 1
            self.spared, self.just_spared = wheel, True
            game.resume()
        else:
            getattr(game, wheel.action)(wheel.row, wheel.col, _clicked=True)
