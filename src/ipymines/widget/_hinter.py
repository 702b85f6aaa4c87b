"""The hint on show."""

from functools import partial

from ipymines.board import ContradictionError, Window
from ipymines.game import Game
from ipymines.solver import Hint
from ipymines.solver.hints import explain
from ipymines.widget._presenter import Frame, Presenter
from ipymines.widget._sources import CONTRADICTION
from ipymines.widget._worker import Worker

NOTHING_LEFT = "No safe cell is left to open."


class Hinter:
    """Works a hint out beside the game, and shows it until the game changes."""

    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self._worker: Worker[Hint | None] = Worker(presenter.lock, self._deliver)
        self._request: Frame | None = None
        self._answer: Frame | None = None

    def ask(self, view: str, seq: int, near: tuple[int, int] | None) -> None:
        """Find a hint for a view's message, near a cell if there is a choice."""
        subject = self._presenter.subject
        if not isinstance(subject, Game):
            self._worker.submit(partial(explain, subject, near))
        elif subject.status._over or subject.paused:
            return
        else:
            self._worker.submit(partial(subject._hint, near=near))
        self._request, self._answer = {"view": view, "seq": seq}, None

    def changed(self, windows: list[Window] | None) -> None:
        """Drop the hint, which was about another state."""
        self.close()

    def frame(self) -> Frame:
        """Return who asked, and the answer once there is one."""
        return {"hint": self._request and {**self._request, "answer": self._answer}}

    def close(self) -> None:
        """Show no hint, and await none."""
        self._worker.cancel()
        self._request = self._answer = None

    def _deliver(self, outcome: Hint | Exception | None) -> None:
        if isinstance(outcome, Hint):
            self._answer = {
                "reason": outcome.reason,
                "cell": [int(index) for index in outcome.cell],
                "safe": bool(outcome.probability == 0),
                "clues": [[int(row), int(col)] for row, col in outcome.clues],
            }
        elif outcome is None or isinstance(outcome, ContradictionError):
            reason = NOTHING_LEFT if outcome is None else CONTRADICTION
            self._answer = {"reason": reason, "cell": None, "safe": False, "clues": []}
        else:
            self._request = None
            self._presenter.failed(outcome)
        self._presenter.refresh()
