"""A widget's subscription to its game."""

from collections import deque
from collections.abc import Callable

from ipymines.board import Window
from ipymines.game import Game
from ipymines.game._move import Status
from ipymines.widget._dealer import Dealer
from ipymines.widget._presenter import Presenter


class Follower:
    """Records and publishes each state before any user's callback can move the game on.

    `finished` is called once for each game that ends. `announce` is then called for each of those
    states in turn, among the game's subscribers.
    """

    def __init__(
        self,
        game: Game,
        presenter: Presenter,
        dealer: Dealer,
        finished: Callable[[Game], None],
        announce: Callable[[Status, int], None],
    ) -> None:
        self._game = game
        self._presenter = presenter
        self._dealer = dealer
        self._finished = finished
        self._announce = announce
        self._recorded = game.status._over
        self._unannounced: deque[tuple[Status, int]] = deque()
        game._audience.watchers.append(self)
        self._unsubscribe = game.subscribe(self._catch_up)

    def changed(self, windows: list[Window] | None) -> None:
        """Take note of a change within these windows, or of a fresh start for None."""
        self._presenter.changed(windows)
        status = self._game.status
        if status._over and (windows is None or not self._recorded):
            self._finished(self._game)
        self._recorded = status._over
        self._unannounced.append((status, self._presenter.revision))

    def dealing(self, share: float | None) -> None:
        """Show the progress of a search for a no-guess board, or its end for None."""
        self._dealer.follow(share)

    def failed(self, error: Exception) -> None:
        """Show the error of a user's callback."""
        self._presenter.failed(error)

    def stop(self) -> None:
        """Hear no more of the game."""
        self._unannounced.clear()
        self._unsubscribe()
        self._game._audience.watchers.remove(self)

    def _catch_up(self, _game: Game) -> None:
        while self._unannounced:
            self._announce(*self._unannounced.popleft())
