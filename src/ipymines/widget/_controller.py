"""What each message from the browser does."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

from ipymines.board import MinesError
from ipymines.board._checks import MAX_SIDE, cell_on, choice, show, whole_number
from ipymines.board._grid import Window
from ipymines.board._levels import Size
from ipymines.game import Game
from ipymines.game._rules import Rules
from ipymines.widget import _assistants, _viewports
from ipymines.widget._dealer import Dealer
from ipymines.widget._messages import Message, parse
from ipymines.widget._presenter import Presenter
from ipymines.widget._timing import BrowserTimes

_DEAL_OPTIONS = ("level", *Size._fields, *(field.name for field in fields(Rules)))


class Controller:
    """Turns messages into calls of the game's own methods."""

    def __init__(
        self,
        presenter: Presenter,
        assistants: _assistants.Assistants,
        reply: Callable[[dict[str, Any]], None],
        set_theme: Callable[[object], None],
    ) -> None:
        self._presenter = presenter
        self._assistants = assistants
        self._reply = reply
        self._set_theme = set_theme
        subject = presenter.subject
        self._times = BrowserTimes(subject) if isinstance(subject, Game) else None

    def receive(self, content: object) -> None:
        """Act on a message, and confirm it in a frame even if it changed nothing."""
        presenter = self._presenter
        with presenter.lock:
            revision = presenter.revision
            try:
                message = parse(content)
                if presenter.acknowledge(message.view, message.seq):
                    self._dispatch(message)
            except Exception as error:  # noqa: BLE001 - it would vanish inside ipywidgets
                presenter.failed(error)
            if presenter.revision == revision:
                presenter.refresh()

    def _dispatch(self, message: Message) -> None:
        presenter, game = self._presenter, self._presenter.subject
        dealer = self._assistants.dealer
        if message.type == "look":
            presenter.viewports.look(message.view, _visible(**message.arguments))
        elif message.type == "leave":
            presenter.viewports.leave(message.view)
        elif message.type == "dismiss":
            presenter.dismiss_error()
        elif message.type == "theme":
            self._set_theme(message.arguments["theme"])
        elif message.type in _assistants.MESSAGES:
            self._assistants.receive(message)
        elif not isinstance(game, Game) or self._times is None or dealer is None:
            pass  # a position is only looked at
        elif message.type == "hello":
            if elapsed := self._times.elapsed_at(message.page, presenter.deal, message.time):
                game._round.watch.catch_up(elapsed)
        elif message.type == "deal":
            game.reset(**_deal_options(message.arguments["options"]))
        elif message.type in ("get-id", "open-id"):
            self._reply({"view": message.view, "seq": message.seq, **_exchange_id(game, message)})
        elif message.deal == presenter.deal:
            page, deal, arrived = message.page, message.deal, game.elapsed
            waited = _play(game, dealer, message, self._times.elapsed_at(page, deal, message.time))
            self._times.tie(page, deal, message.time + waited, arrived)


def _play(game: Game, dealer: Dealer, message: Message, time: float | None) -> float:
    """Return how long the move waited for its board, which is not the player's time."""
    waited: float | None = 0.0
    if message.type == "pause":
        game.pause(_time=time)
    elif not message.arguments:
        getattr(game, message.type)()
    elif not dealer.busy:  # a click on a board that is not there yet would be a blind one
        row, col = cell_on(game.shape, **message.arguments)
        # The kernel chooses, because the browser's picture may be some moves behind.
        action, _, if_open = message.type.partition("-or-")
        if if_open and game._round.field.code(row, col) >= 0:
            action = if_open
        if action == "reveal":
            waited = dealer.clear_way((row, col))
        if waited is not None:
            getattr(game, action)(row, col, _time=time, _clicked=True)
    return waited or 0.0


def _exchange_id(game: Game, message: Message) -> dict[str, str]:
    try:
        if message.type == "get-id":
            return {"id": game.id}
        game._open_id(message.arguments["id"])
    except MinesError as error:
        return {"error": str(error)}
    return {}


def _deal_options(options: object) -> dict[str, Any]:
    if not isinstance(options, dict):
        raise MinesError(f"a deal's options must be an object, not {show(options)}")
    return {choice("a deal's option", name, _DEAL_OPTIONS): options[name] for name in options}


def _visible(top: object, left: object, rows: object, cols: object) -> Window:
    row, col = cell_on((MAX_SIDE, MAX_SIDE), top, left)
    height = whole_number("a view's rows", rows, 1, MAX_SIDE)
    width = whole_number("a view's cols", cols, 1, MAX_SIDE)
    limit = _viewports.MAX_SIDE
    return Window(row, col, row + min(height, limit), col + min(width, limit))
