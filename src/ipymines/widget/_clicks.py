"""What the player's messages do to a game."""

from dataclasses import fields
from typing import Any, cast

from ipymines.board import MinesError, Size, cell_on, choice, show
from ipymines.game import Game
from ipymines.game._move import Action
from ipymines.game._rules import Rules
from ipymines.records._records import MODES
from ipymines.widget._dealer import Dealer
from ipymines.widget._messages import Message
from ipymines.widget._presenter import Presenter
from ipymines.widget._profile import Profile
from ipymines.widget._referee import Referee
from ipymines.widget._timing import BrowserTimes

_DEAL_OPTIONS = ("level", "mode", *Size._fields, *(field.name for field in fields(Rules)))
_MOVES = ("reveal", "flag", "chord", "reveal-or-chord", "flag-or-chord")
_TIMED = (*_MOVES, "undo", "redo", "pause", "resume", "restart", "boost")


class Clicks:
    """Turns messages into calls of the game's own methods."""

    messages = frozenset({*_TIMED, "hello", "deal", "get-id", "open-id"})

    def __init__(
        self, presenter: Presenter, game: Game, dealer: Dealer, referee: Referee, profile: Profile
    ) -> None:
        self._presenter = presenter
        self._game = game
        self._dealer = dealer
        self._referee = referee
        self._profile = profile
        self._times = BrowserTimes(game)
        self._marks_in_classic = False

    def receive(self, message: Message) -> dict[str, str] | None:
        """Act on a message, and return any reply."""
        game, page, deal = self._game, message.page, self._presenter.deal
        current = message.deal == deal
        leaving = message.type in ("deal", "open-id") or (message.type == "restart" and current)
        if leaving and self._referee.arcade:
            self._referee.arcade.settle()  # or walking away from the wheel would hide a loss
        if message.type == "hello":
            if elapsed := self._times.elapsed_at(page, deal, message.time):
                game._round.watch.catch_up(elapsed)
        elif message.type == "deal":
            self._deal(message.arguments["options"])
        elif message.type in ("get-id", "open-id"):
            return _exchange_id(game, message)
        elif message.type == "restart" and message.deal == deal - 1:
            # Its page numbers later clicks for the restarted board, which this deal is not.
            self._presenter.deal += 1
        elif current and not self._referee.wheel_is_up:
            arrived = game.elapsed
            waited = self._play(message, self._times.elapsed_at(page, deal, message.time))
            self._times.tie(page, deal, message.time + waited, arrived)
        return None

    def _deal(self, given: object) -> None:
        if not isinstance(given, dict):
            raise MinesError(f"a deal's options must be an object, not {show(given)}")
        options: dict[str, Any] = {
            choice("a deal's option", name, _DEAL_OPTIONS): given[name] for name in given
        }
        game, referee = self._game, self._referee
        no_guess = game._round.rules.no_guess
        mode = choice("mode", options.pop("mode", referee.mode), MODES)
        if mode == referee.mode:
            game.reset(**options)
        else:
            if mode == "arcade":
                self._marks_in_classic = game._round.rules.question_marks
            marks = mode == "arcade" or self._marks_in_classic
            referee.deal(mode, lambda: game.reset(**{"question_marks": marks, **options}))
        if options.get("no_guess") not in (None, no_guess):
            self._profile.remember("no_guess", not no_guess)
            self._presenter.refresh()

    def _play(self, message: Message, time: float | None) -> float:
        """Return how long the move waited for its board, which is not the player's time."""
        game = self._game
        if message.type == "pause":
            game.pause(_time=time)
        elif message.type == "boost":
            self._referee.cheat_boost(time)
        elif message.type not in _MOVES:
            getattr(game, message.type)()
        elif not self._dealer.busy:  # a click on a board that is not there yet would be a blind one
            return self._move(message, time)
        return 0.0

    def _move(self, message: Message, time: float | None) -> float:
        game, arcade = self._game, self._referee.arcade
        row, col = cell_on(game.shape, **message.arguments)
        # The kernel chooses, because the browser's picture may be some moves behind.
        action, _, if_open = message.type.partition("-or-")
        if if_open and game._round.field.code(row, col) >= 0:
            action = if_open
        waited = self._dealer.clear_way((row, col)) if action == "reveal" else 0.0
        if waited is not None and not (
            arcade and arcade.holds(cast(Action, action), row, col, time)
        ):
            getattr(game, action)(row, col, _time=time, _clicked=True)
        return waited or 0.0


def _exchange_id(game: Game, message: Message) -> dict[str, str]:
    try:
        if message.type == "open-id":
            game._open_id(message.arguments["id"])
            return {}
        text = game.id
    except MinesError as error:
        return {"error": str(error)}
    if not game.status._over:
        game._round.helped.add("id")
    return {"id": text}
