"""A game's clock."""

from collections.abc import Callable


class Stopwatch:
    """Counts the seconds of play.

    A browser or a replay knows better than we do when a move was made, so `mark` and `pause`
    accept a `claimed` reading. It is clamped so that it is never before the previous mark.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.started = False
        self.paused = False
        self.stretch = 0
        """Grows each time that the watch is set running."""
        self._banked = 0.0
        self._since: float | None = None
        self._last_mark = 0.0

    @property
    def running(self) -> bool:
        """Whether time is being counted."""
        return self._since is not None

    def read(self) -> float:
        """Return the seconds counted so far."""
        if self._since is None:
            return self._banked
        return max(self._banked + (self.clock() - self._since), self._last_mark)

    def mark(self, claimed: float | None, *, start: bool) -> float:
        """Return the time of a move, and run on from it if the watch has started or starts now."""
        now = self.read()
        if claimed is not None and self.started:
            self._last_mark = max(claimed, self._last_mark)
            self.catch_up(self._last_mark)
        else:
            self._last_mark = now
        self.started |= start
        self.resume()
        return self._last_mark

    def catch_up(self, claimed: float) -> None:
        """Move forward to a reading, as when the move that started the watch arrived late."""
        running_for = 0.0 if self._since is None else self.clock() - self._since
        self._banked = max(self._banked, claimed - running_for)

    def stop(self) -> None:
        """Stop at the last mark."""
        self._banked, self._since = self._last_mark, None

    def pause(self, claimed: float | None = None) -> None:
        """Stop counting until `resume` or the next mark."""
        self.mark(claimed, start=False)
        self.stop()
        self.paused = True

    def resume(self) -> None:
        """Count on, if the watch has started."""
        self.paused = False
        if self.started and self._since is None:
            self._since = self.clock()
            self.stretch += 1

    def hold(self, seconds: float, *, started: bool, paused: bool) -> None:
        """Stand still at a reading."""
        self.started, self.paused, self._last_mark = started, paused, seconds
        self.stop()
