"""The search for a no-guess board, with its progress on show."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ipymines.board import FLAG, MinesError, Window
from ipymines.game import Game
from ipymines.widget._presenter import Frame, Presenter
from ipymines.widget._worker import spawn

QUICK_SECONDS = 0.15
_QUICK_UP_TO_CELLS = 10_000
NO_BOARD = "Found no board that logic clears. Try another cell, fewer mines, or No guessing off."


class _GivenUpError(Exception):
    """Ends a search from within its report of progress."""


@dataclass(eq=False)
class _Search:
    cell: tuple[int, int]
    share: float = 0.0


class Dealer:
    """Runs a first click's search, on a thread if it is long. Callers hold the lock."""

    def __init__(self, presenter: Presenter, game: Game) -> None:
        self._presenter = presenter
        self._game = game
        self._search: _Search | None = None
        self._share_in_python: float | None = None

    @property
    def busy(self) -> bool:
        """Whether a search of ours is running."""
        return self._search is not None

    def clear_way(self, cell: tuple[int, int]) -> float | None:
        """Make a click's reveal instant, and return the seconds that this took on the game's clock.

        If that would take long, return None: the cell is then revealed when its board is found.
        A short search runs right here, so that clicks keep their order and nothing flickers.
        """
        game = self._game
        if not game._awaits_search or game._round.field.code(*cell) == FLAG:
            return 0.0
        clock = game._round.watch.clock
        began, deadline = clock(), time.monotonic() + QUICK_SECONDS

        def hurry(_share: float) -> None:
            if time.monotonic() >= deadline:
                raise _GivenUpError

        if math.prod(game.shape) <= _QUICK_UP_TO_CELLS:
            try:
                game._search(*cell, hurry)
                return clock() - began
            except _GivenUpError:
                pass
            except MinesError as error:
                self._fail(error)
                return None
        self.start(cell, partial(game.reveal, *cell, _clicked=True))
        return None

    def start(self, cell: tuple[int, int], play: Callable[[], object]) -> threading.Thread:
        """Search on a thread, and unless cancelled call `play` with the lock held."""
        self._search = _Search(cell)
        self._presenter.refresh()
        return spawn(partial(self._run, self._search, play))

    def follow(self, share: float | None) -> None:
        """Show the progress of a search that a call from Python is waiting for."""
        self._share_in_python = share
        self._presenter.refresh()

    def changed(self, windows: list[Window] | None) -> None:
        """Cancel a search that a new deal, a pause or another first move has overtaken."""
        if self._game._round.deal.fixed:
            self._presenter.withdraw(NO_BOARD)
        if self.busy and (windows is None or self._game.paused or self._game._round.deal.fixed):
            self.close()

    def frame(self) -> Frame:
        """Return the progress. Only a search with a cell can be cancelled from the browser."""
        if self._share_in_python is not None:
            return {"dealing": {"share": float(self._share_in_python), "cell": None}}
        search = self._search
        return {"dealing": search and {"share": float(search.share), "cell": list(search.cell)}}

    def close(self) -> None:
        """Cancel the search. Its thread ends at its next report."""
        self._search = None

    def _run(self, search: _Search, play: Callable[[], object]) -> None:
        try:
            self._game._search(*search.cell, partial(self._report, search))
        except Exception as error:  # noqa: BLE001 - it would vanish with the thread
            play = partial(self._fail, error)
        with self._presenter.lock:
            if self._search is not search:
                return
            self._search = None
            try:
                play()
            except Exception as error:  # noqa: BLE001 - as above
                self._fail(error)
            self._presenter.refresh()

    def _fail(self, error: Exception) -> None:
        if isinstance(error, MinesError):
            self._presenter.complain(NO_BOARD, str(error))
        else:
            self._presenter.failed(error)

    def _report(self, search: _Search, share: float) -> None:
        with self._presenter.lock:
            if self._search is not search:
                raise _GivenUpError
            search.share = share
            self._presenter.refresh()
