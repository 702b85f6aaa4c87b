"""Where an overlay's values come from: an array, a user's function, or the solver."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from ipymines import solver
from ipymines.board import ContradictionError, MinesError, Position, TooComplexError, position_over
from ipymines.game import Game
from ipymines.solver.counting import chances
from ipymines.widget._layer import Layer, layer_of, snapshot
from ipymines.widget._presenter import Presenter
from ipymines.widget._worker import Worker

CONTRADICTION = "No layout of mines fits these numbers."
TOO_COMPLEX = "Too complex for exact probabilities."
FAILED = "The overlay's function failed."


class Source(ABC):
    """Holds a layer only while it is true of the present state. Callers hold the lock."""

    given: Any = None
    """What `Minesweeper.overlay` returns."""
    layer: Layer | None = None
    problem: str | None = None
    """Why there is no layer. With neither, one is being worked out."""

    @abstractmethod
    def changed(self, *, fresh: bool) -> bool:
        """Follow a change of the game, or a fresh start. Return False to be dropped."""

    @abstractmethod
    def close(self) -> None:
        """Do no more work."""


class Fixed(Source):
    """A copy of an array."""

    def __init__(self, presenter: Presenter, array: object) -> None:
        self._subject = presenter.subject
        self.given = snapshot("an overlay", array, self._subject.shape)
        self.layer = layer_of(self.given)

    def changed(self, *, fresh: bool) -> bool:
        return bool(self.given.shape == self._subject.shape)

    def close(self) -> None:
        self.layer = None


class _Computed(Source):
    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self._worker: Worker[Layer] = Worker(presenter.lock, self._deliver)

    def close(self) -> None:
        self._worker.cancel()

    def _renew(self, job: Callable[[], Layer]) -> None:
        self.layer = self.problem = None
        self._worker.submit(job)

    def _deliver(self, outcome: Layer | Exception) -> None:
        self._take(outcome)
        self._presenter.refresh()

    def _take(self, outcome: Layer | Exception) -> None:
        self.layer = self.problem = None
        if isinstance(outcome, Layer):
            self.layer = outcome
        elif isinstance(outcome, ContradictionError):
            self.problem = CONTRADICTION
        elif isinstance(outcome, TooComplexError):
            self.problem = TOO_COMPLEX
        else:
            self.problem = FAILED
            self._presenter.failed(outcome)


class Live(_Computed):
    """A user's function. Its first call is the assignment's own, so that a mistake raises there.

    Later calls run beside the game. One that a move overtakes may have seen two states, so its
    result or error is thrown away.
    """

    def __init__(self, presenter: Presenter, function: Callable[[Any], object]) -> None:
        super().__init__(presenter)
        self.given = function
        try:
            self._take(self._call())
        except (ContradictionError, TooComplexError) as error:
            self._take(error)

    def changed(self, *, fresh: bool) -> bool:
        if self._worker.is_caller:  # it would call itself for ever
            self._worker.cancel()
            self._take(MinesError("an overlay's function must not change the game; use a copy()"))
        else:
            self._renew(self._call)
        return True

    def _call(self) -> Layer:
        subject = self._presenter.subject
        return layer_of(
            snapshot("an overlay function's result", self.given(subject), subject.shape)
        )


class Chances(_Computed):
    """The exact probabilities, of which only the cells in sight are ever spelt out."""

    def __init__(self, presenter: Presenter, given: object = None) -> None:
        super().__init__(presenter)
        self.given = given
        self._opened: int | None = None

    def changed(self, *, fresh: bool) -> bool:
        subject = self._presenter.subject
        # Flags and pauses change no probability, and every other move changes this count.
        opened = subject._round.field.opened if isinstance(subject, Game) else 0
        if fresh or opened != self._opened:
            self._opened = opened
            self._renew(self._solve)
        return True

    def _solve(self) -> Layer:
        subject = self._presenter.subject
        if isinstance(subject, Position):
            position = subject
        else:
            # The result keeps its position. If that held the game's own cells, the next move
            # would have to copy them.
            position = subject.position
            position = position_over(position.view.copy(), position.mine_count)
        return Layer({"kind": "chances"}, chances(position).of)


def source_of(presenter: Presenter, overlay: object) -> Source:
    """Return the source for what a user assigned, or raise. The lock need not be held."""
    if overlay is Game.probabilities or overlay is solver.probabilities:
        return Chances(presenter, overlay)
    return Live(presenter, overlay) if callable(overlay) else Fixed(presenter, overlay)
