"""The frames that carry a game or a position to the browser. `js/protocol.ts` declares them.

A frame is complete in itself, and is made only of what the player can see.
"""

import math
import threading
import traceback
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, Protocol

from ipymines.board import FLAG, Position, Size, Window, level_name
from ipymines.game import Game
from ipymines.game._audience import log
from ipymines.game._rules import Rules
from ipymines.widget import _minimap
from ipymines.widget._base import encodable
from ipymines.widget._throttle import Throttle
from ipymines.widget._viewports import Viewports

Frame = dict[str, Any]
_MAX_ACKS = 32
_MAX_ERROR_LENGTH = 4000


class Part(Protocol):
    """Something that adds to each frame. It is called with the lock held."""

    def changed(self, windows: list[Window] | None) -> None:
        """Take note of a change of the game, before that is published."""

    def frame(self) -> Frame:
        """Return this part's fields."""

    def close(self) -> None:
        """Stop all work."""


class Presenter:
    """Keeps the browser's picture of one game or position up to date."""

    def __init__(self, subject: Game | Position, publish: Callable[[Frame], None]) -> None:
        self.subject = subject
        self.lock = subject._lock if isinstance(subject, Game) else threading.RLock()
        self.viewports = Viewports()
        self.parts: list[Part] = []
        self.revision = 0
        self.deal = 0
        self._acks: dict[str, int] = {}
        self._error: dict[str, str] | None = None
        self._minimap = self._new_minimap()
        self._throttle = Throttle(lambda: publish(self.frame()), self.lock)

    def changed(self, windows: list[Window] | None) -> None:
        """Publish a change within these windows, or a fresh start for None."""
        self.revision += 1
        if windows is None:
            self.deal += 1
            self._error = None
            self._minimap = self._new_minimap()
        elif self._minimap:
            for window in windows:
                self._minimap.touch(window)
        for part in self.parts:
            part.changed(windows)
        self.refresh()

    def failed(self, error: Exception) -> None:
        """Show an error beneath the board. One that repeats is logged only the first time."""
        summary = "".join(traceback.format_exception_only(error)).strip()
        # The first frame is our own, where the error was caught.
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        if self.complain(summary, "".join(traceback.format_exception(None, error, frames))):
            log.error("An error is shown in a Minesweeper widget", exc_info=error)

    def complain(self, summary: str, details: str) -> bool:
        """Show a message beneath the board. Return False if it is there already."""
        summary = encodable(summary[:_MAX_ERROR_LENGTH])
        with self.lock:
            if self._error and self._error["summary"] == summary:
                return False
            self._error = {"summary": summary, "details": encodable(details[-_MAX_ERROR_LENGTH:])}
            self.refresh()
            return True

    def dismiss_error(self) -> None:
        """Leave the error out of later frames."""
        self._error = None

    def withdraw(self, summary: str) -> None:
        """Dismiss the message with this summary, if it is the one on show."""
        if self._error and self._error["summary"] == summary:
            self.dismiss_error()

    def acknowledge(self, view: str, seq: int) -> bool:
        """Have later frames confirm a view's message. Return False if it was seen before."""
        if seq <= self._acks.get(view, -1):
            return False
        self._acks.pop(view, None)
        self._acks[view] = seq
        if len(self._acks) > _MAX_ACKS:
            del self._acks[next(iter(self._acks))]
        return True

    def refresh(self) -> None:
        """Publish a frame, now or soon."""
        self._throttle.request()

    def close(self) -> None:
        """Publish no more."""
        self._throttle.close()
        for part in self.parts:
            part.close()
        self.parts = []  # they refer back to us, and would keep the board until a collection

    def frame(self) -> Frame:
        """Return the present state."""
        subject = self.subject
        size = Size(*subject.shape, subject.mine_count)
        played = (
            subject._round.field.snapshot if isinstance(subject, Game) else lambda: subject.view
        )
        return {
            "revision": self.revision,
            "deal": self.deal,
            **size._asdict(),
            "level": level_name(size),
            **(_game_state(subject) if isinstance(subject, Game) else _position_state(subject)),
            "windows": self.viewports.frame(subject),
            "minimap": self._minimap.frame(played()) if self._minimap else None,
            "acks": dict(self._acks),
            "error": self._error,
            **{name: value for part in self.parts for name, value in part.frame().items()},
        }

    def _new_minimap(self) -> _minimap.Minimap | None:
        subject = self.subject
        if max(subject.shape) < _minimap.FROM_SIDE:
            return None
        minimap = _minimap.Minimap(subject.shape)
        if isinstance(subject, Position) or subject._round.done:
            minimap.touch(Window(0, 0, *subject.shape))
        return minimap


def _game_state(game: Game) -> Frame:
    now = game._round
    last = now.done[-1].move if now.done else None
    return {
        "status": game.status.value,
        "minesLeft": game.mines_left,
        "safeLeft": math.prod(game.shape) - game.mine_count - now.field.opened,
        "elapsed": float(game.elapsed),
        "running": now.watch.running,
        "paused": game.paused,
        "rules": asdict(now.rules),
        "canUndo": bool(now.done) and not game.status._over,
        "canRedo": bool(now.undone),
        "last": [last.row, last.col] if last else None,
    }


def _position_state(position: Position) -> Frame:
    return {
        "status": "position",
        "minesLeft": position.mine_count - int((position.view == FLAG).sum()),
        "safeLeft": int(position.covered.sum()) - position.mine_count,
        "elapsed": 0.0,
        "running": False,
        "paused": False,
        "rules": asdict(Rules()),
        "canUndo": False,
        "canRedo": False,
        "last": None,
        "dealing": None,
        "bot": None,
        "arcade": None,
        "review": None,
        "canReview": False,
    }
