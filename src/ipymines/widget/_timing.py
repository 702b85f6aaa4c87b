"""Move times as the player made them, however late a busy kernel hears of them."""

from ipymines.game import Game


class BrowserTimes:
    """Turns readings of a page's clock into a game's `elapsed`.

    The two are tied together at the page's first input in each stretch of play, which is normally
    the click that starts or resumes the game's clock.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._tied: object = None
        self._offset = 0.0
        self._clock = game._round.watch.clock
        self._born = self._clock()

    def elapsed_at(self, page: str, deal: int, time: float) -> float | None:
        """Return the `elapsed` of an input, or None if only the game's own clock knows."""
        if self._tied != self._stretch(page, deal) or not self._game._round.watch.running:
            return None
        # No input can have waited for longer than the widget has existed.
        return min(time + self._offset, self._game.elapsed + self._clock() - self._born)

    def tie(self, page: str, deal: int, time: float, elapsed: float) -> None:
        """Note that an input came at `elapsed`, unless this stretch is already tied."""
        if self._tied != (stretch := self._stretch(page, deal)):
            self._tied, self._offset = stretch, elapsed - time

    def _stretch(self, page: str, deal: int) -> object:

        return page, deal, self._game._round.watch.stretch
