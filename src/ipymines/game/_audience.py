"""Those who are told when a game changes."""

import logging
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from ipymines.board import Window

_Subject = TypeVar("_Subject")
log = logging.getLogger("ipymines")


class Watcher(Protocol):
    """A part of ipymines that must see every state of a game. It never changes the game."""

    def changed(self, windows: list[Window] | None) -> None:
        """Take note of a change within these windows, or of a fresh start for None."""

    def failed(self, error: Exception) -> None:
        """Report the error of a user's callback."""

    def dealing(self, share: float | None) -> None:
        """Show how far the search for a no-guess board has got, or for None that it is over."""


class Audience(Generic[_Subject]):
    """Watchers hear of a change at once, and users' callbacks after them.

    A callback may make moves of its own. Those are announced when the present round is over, so
    that one which answers every move with another plays a whole game without recursing.
    """

    def __init__(self) -> None:
        self.watchers: list[Watcher] = []
        self._callbacks: dict[object, Callable[[_Subject], object]] = {}
        self._rounds_owed = 0

    def subscribe(self, callback: Callable[[_Subject], object]) -> Callable[[], None]:
        """Add a callback, and return a function that removes it."""
        key = object()
        self._callbacks[key] = callback

        def stop() -> None:
            self._callbacks.pop(key, None)

        return stop

    def tell_watchers(self, windows: list[Window] | None) -> None:
        """Announce a change without running any user's code."""
        for watcher in self.watchers:
            watcher.changed(windows)

    def tell(self, subject: _Subject, windows: list[Window] | None) -> None:
        """Announce one change."""
        self.tell_watchers(windows)
        if self._rounds_owed:
            self._rounds_owed += 1
            return
        try:
            self._rounds_owed = 1
            while self._rounds_owed:
                for key, callback in list(self._callbacks.items()):
                    if key in self._callbacks:
                        self._call(callback, subject)
                self._rounds_owed -= 1
        finally:
            self._rounds_owed = 0

    def _call(self, callback: Callable[[_Subject], object], subject: _Subject) -> None:
        try:
            callback(subject)
        except Exception as error:
            # The move has been made, so raising would tell its caller something untrue.
            if not self.watchers:
                log.exception("A subscriber of the game failed")
            for watcher in self.watchers:
                watcher.failed(error)
