"""Looks back over a game's moves, without changing the game."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from ipymines.analysis._verdicts import Judgement, judge
from ipymines.board import Window, whole_number
from ipymines.game import Game
from ipymines.game._move import Status
from ipymines.widget._history import History
from ipymines.widget._messages import Message
from ipymines.widget._presenter import Frame, Presenter
from ipymines.widget._worker import spawn

_MOST_MARKED = 1000


class _Review:
    """A copy of the game, wound back to just before move `at`."""

    def __init__(self, game: Game) -> None:
        self.copy = game.copy()
        self.steps = list(self.copy._round.done)
        self.judgements: list[Judgement] = []
        self.counts: Counter[str] = Counter()
        self.risky: list[list[int | str]] = []

    @property
    def at(self) -> int:
        return len(self.copy._round.done)

    def wind_to(self, at: int) -> None:
        now = self.copy._round
        while self.at > at:
            now.field.revert(now.done.pop().effect)
        while self.at < at:
            now._repeat(self.steps[self.at])

    def add(self, judgement: Judgement) -> None:
        if verdict := judgement.verdict:
            self.counts[verdict] += 1
            # The last move is the one that a player wants to know about.
            last = len(self.judgements) == len(self.steps) - 1
            if verdict != "safe" and (len(self.risky) < _MOST_MARKED or last):
                self.risky.append([len(self.judgements), verdict])
        self.judgements.append(judgement)


class Reviewer:
    """Any change of the game ends a review."""

    messages = frozenset({"review", "end-review", "play-on"})

    def __init__(self, presenter: Presenter, game: Game, history: History) -> None:
        self._presenter = presenter
        self._game = game
        self._history = history
        self._review: _Review | None = None
        self._given_finished = game._round if game.status._over else None

    @property
    def _possible(self) -> bool:
        # A game that is under way is left alone, unless it was loaded or copied and stands paused.
        game, now = self._game, self._game._round
        return bool(now.done) and (game.status._over or (now.replayed and game.paused))

    def receive(self, message: Message) -> None:
        """Go to a move, stop reviewing, or play on from a move."""
        if message.type == "end-review":
            self.close()
        elif message.deal == self._presenter.deal and self._possible:
            game, move = self._game, message.arguments["move"]
            count = len(game._round.done)
            if move is None:
                move = count - 1 if game.status is Status.LOST else 0
            move = whole_number("a move's number", move, 0, count)
            if message.type == "play-on":
                self._play_on(move)
                return
            if self._review is None:
                self._review = _Review(game)
                spawn(partial(self._judge, self._review, judge(game)))
            self._review.wind_to(move)

    def _play_on(self, move: int) -> None:
        game = self._game
        fresh = game._round.after(move)
        if not fresh.field.status._over:
            # Games that ended here are in the history already, and no other may be lost either.
            if game._round is self._given_finished or not game.status._over:
                self._history.add(game)
            fresh.watch.resume()
            game._begin(fresh)

    def _judge(self, review: _Review, judgements: Iterator[Judgement]) -> None:
        try:
            for judgement in judgements:
                with self._presenter.lock:
                    if self._review is not review:
                        return
                    review.add(judgement)
                    self._presenter.refresh()
        except Exception as error:  # noqa: BLE001 - it would vanish with the thread
            self._presenter.failed(error)

    def changed(self, windows: list[Window] | None) -> None:
        """End the review."""
        self._review = None
        if windows is None:
            self._given_finished = None

    def frame(self) -> Frame:
        """Return the review, with the earlier state in place of the game's."""
        review = self._review
        if review is None:
            return {"review": None, "canReview": self._possible}
        move = review.steps[review.at].move if review.at < len(review.steps) else None
        return {
            "canReview": True,
            "review": {
                "at": review.at,
                "moves": len(review.steps),
                "judged": len(review.judgements),
                "counts": dict(review.counts),
                "risky": list(review.risky),
                "move": move
                and {
                    "action": review.steps[review.at].mark or move.action,
                    "cell": [move.row, move.col],
                },
                "first": not review.copy._round.field.opened,
                "fatal": review.at == len(review.steps) - 1 and self._game.status is Status.LOST,
                "judgement": _judgement(review),
                "canPlayOn": not review.copy.status._over,
            },
            "windows": self._presenter.viewports.frame(review.copy),
            "minesLeft": review.copy.mines_left,
            "elapsed": float((move or review.steps[-1].move).time),
            "last": move and [move.row, move.col],
            "paused": False,
            "overlay": None,
        }

    def close(self) -> None:
        """End the review. Its thread ends after the move in hand."""
        self._review = None


def _judgement(review: _Review) -> Frame | None:
    judgement = review.judgements[review.at] if review.at < len(review.judgements) else None
    if judgement is None or judgement.verdict is None or judgement.best_cell is None:
        return None
    return {
        "verdict": judgement.verdict,
        "risk": float(judgement.risk),
        "bestRisk": float(judgement.best_risk),
        "bestCell": [int(index) for index in judgement.best_cell],
        "exact": bool(judgement.exact),
    }
