"""Move times as the player made them, however late a busy kernel hears of them."""

from ipymines.game import Engine


class PageTimes:
    """Turns readings of a page's clock into a game's `elapsed`.

    The two are tied together at the page's first input in each stretch of play, which is normally
    the click that starts or resumes the game's clock. If that was already running, the page's own
    reading of it ties them.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._tied: tuple[str, int] | None = None
        self._offset = 0.0
        self._clock = engine.state.watch.clock
        self._born = self._clock()

    def elapsed_at(self, page: str, time: float | None) -> float | None:
        """Return the `elapsed` of an input, or None if only the game's own clock knows."""
        watch = self._engine.state.watch
        if time is None or self._tied != (page, watch.stretch) or not watch.running:
            return None
        # No input can have waited for longer than the session has existed.
        return min(time + self._offset, watch.read() + self._clock() - self._born)

    def tie(self, page: str, time: float, elapsed: float) -> None:
        """Note that an input came at `elapsed`, unless this stretch is already tied."""
        if self._tied != (stretch := (page, self._engine.state.watch.stretch)):
            self._tied, self._offset = stretch, elapsed - time

    def untie(self) -> None:
        """Forget the tie, because another game has begun."""
        self._tied = None
