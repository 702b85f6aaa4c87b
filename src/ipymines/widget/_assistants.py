"""All that the solver does for a widget, and the messages that ask for it."""

from ipymines.board import choice, switch
from ipymines.game import Game
from ipymines.widget._autoplayer import PAUSES, Autoplayer
from ipymines.widget._dealer import Dealer
from ipymines.widget._hinter import Hinter
from ipymines.widget._messages import Message, cell_of
from ipymines.widget._overlay import Overlay
from ipymines.widget._presenter import Presenter


class Assistants:
    """Adds its parts to a presenter's frames. A position has no dealer and no bot."""

    messages = frozenset({"hint", "hide-hint", "chances", "bot", "speed", "stop"})

    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self.overlay = Overlay(presenter)
        self._hinter = Hinter(presenter)
        presenter.parts += self.overlay, self._hinter
        self.dealer: Dealer | None = None
        self._bot: Autoplayer | None = None
        if isinstance(game := presenter.subject, Game):
            self.dealer = Dealer(presenter, game)
            self._bot = Autoplayer(presenter, game, self.dealer)
            presenter.parts += self.dealer, self._bot

    def receive(self, message: Message) -> None:
        """Act on one of `messages`."""
        kind, arguments = message.type, message.arguments
        current = message.deal == self._presenter.deal
        if kind == "chances":
            self.overlay.switch_chances(switch("on", arguments["on"]))
        elif kind == "hide-hint":
            self._hinter.close()
        elif kind == "hint" and current:
            near, shape = arguments["near"], self._presenter.subject.shape
            cell = None if near is None else cell_of("a hint's near", near, shape)
            self._hinter.ask(message.view, message.seq, cell)
        elif self._bot is None or self.dealer is None:
            pass
        elif kind == "bot" and current:
            self._bot.start()
        elif kind == "speed":
            self._bot.set_speed(choice("the bot's speed", arguments["speed"], PAUSES))
        elif kind == "stop":
            self._bot.close()
            self.dealer.close()
