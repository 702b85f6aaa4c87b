"""Checks each message from the browser, and passes it to the part that it is for."""

from collections.abc import Callable
from typing import Any, Protocol

from ipymines.board import MAX_SIDE, Window, cell_on, whole_number
from ipymines.widget import _viewports
from ipymines.widget._messages import Message, parse
from ipymines.widget._presenter import Presenter


class Receiver(Protocol):
    """Something that acts on messages of some types. It is called with the lock held."""

    @property
    def messages(self) -> frozenset[str]:
        """Those types."""

    def receive(self, message: Message) -> dict[str, Any] | None:
        """Act on a message, and return any reply."""


class Controller:
    """A message that no part takes is dropped, as a move is when a position is on show."""

    def __init__(
        self,
        presenter: Presenter,
        receivers: list[Receiver],
        reply: Callable[[dict[str, Any]], None],
        choose_theme: Callable[[object], None],
    ) -> None:
        self._presenter = presenter
        self._receivers = {kind: receiver for receiver in receivers for kind in receiver.messages}
        self._reply = reply
        self._choose_theme = choose_theme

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
        presenter, receiver = self._presenter, self._receivers.get(message.type)
        if message.type == "look":
            presenter.viewports.look(message.view, _visible(**message.arguments))
        elif message.type == "leave":
            presenter.viewports.leave(message.view)
        elif message.type == "dismiss":
            presenter.dismiss_error()
        elif message.type == "theme":
            self._choose_theme(message.arguments["theme"])
        elif receiver and (answer := receiver.receive(message)) is not None:
            self._reply({"view": message.view, "seq": message.seq, **answer})


def _visible(top: object, left: object, rows: object, cols: object) -> Window:
    row, col = cell_on((MAX_SIDE, MAX_SIDE), top, left)
    height = whole_number("a view's rows", rows, 1, MAX_SIDE)
    width = whole_number("a view's cols", cols, 1, MAX_SIDE)
    limit = _viewports.MAX_SIDE
    return Window(row, col, row + min(height, limit), col + min(width, limit))
