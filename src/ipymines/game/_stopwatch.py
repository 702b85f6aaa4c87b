"""A game's clock."""

from collections.abc import Callable
from typing import NamedTuple

Clock = Callable[[], float]


class Stopwatch(NamedTuple):
    """The seconds of play, as an immutable value.

    A browser or a replay knows better than we do when a move was made, so `marked` accepts a
    `claimed` reading. It is clamped so that it is never before the previous mark.
    """

    clock: Clock
    started: bool = False
    paused: bool = False
    last_mark: float = 0.0
    banked: float = 0.0
    """The seconds that were counted before `since`."""
    since: float | None = None
    """The clock's reading when the watch was last set running, or None while it stands."""
    stretch: int = 0
    """How many times it has been set running."""

    @property
    def running(self) -> bool:
        """Whether time is being counted."""
        return self.since is not None

    def read(self) -> float:
        """Return the seconds counted so far."""
        if self.since is None:
            return self.banked
        return max(self.banked + (self.clock() - self.since), self.last_mark)

    def marked(self, claimed: float | None = None, *, start: bool = False) -> "Stopwatch":
        """Return the watch with a mark at this moment. It runs on if it has started, or starts."""
        clock, started, _, mark, banked, since, stretch = self
        reading = clock()
        running_for = 0.0 if since is None else reading - since
        mark = max(mark, claimed if started and claimed is not None else banked + running_for)
        if started and claimed is not None:  # a click that came late may have started it late
            banked = max(banked, mark - running_for)
        if since is None and (started or start):
            since, stretch = reading, stretch + 1
        return Stopwatch(clock, started or start, False, mark, banked, since, stretch)

    def caught_up(self, claimed: float) -> "Stopwatch":
        """Return the watch moved forward to a reading, if it is behind."""
        return self._replace(banked=self.marked(claimed).banked)

    def stopped(self, *, paused: bool = False) -> "Stopwatch":
        """Return the watch standing at its last mark."""
        return self._replace(paused=paused, banked=self.last_mark, since=None)

    def held(self, seconds: float, *, started: bool, paused: bool) -> "Stopwatch":
        """Return a watch on the same clock that stands at a reading."""
        return Stopwatch(self.clock, started, paused, seconds, seconds)
