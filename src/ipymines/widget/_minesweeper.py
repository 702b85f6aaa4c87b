"""Minesweeper: the widget class."""

import base64
import importlib
import inspect
from functools import partial
from typing import Any, Literal, SupportsIndex

import traitlets

from ipymines.board import Board, MinesError, Position
from ipymines.board._checks import MAX_SIDE, choice, whole_number
from ipymines.board._levels import LEVELS
from ipymines.board._text import describe
from ipymines.game import Game
from ipymines.game._move import Status
from ipymines.widget._assistants import Assistants
from ipymines.widget._base import STATIC, GuardedWidget
from ipymines.widget._controller import Controller
from ipymines.widget._follower import Follower
from ipymines.widget._history import History
from ipymines.widget._overlay import Overlay
from ipymines.widget._presenter import Presenter

_THEMES = ("auto", "light", "dark", "classic")
_CELL_SIZES = 4, 96


class Minesweeper(GuardedWidget):
    """A game of Minesweeper that plays in a notebook.

    Parameters
    ----------
    level : str, Board, Game or Position, optional
        A level or a board, as for `Game`; a game, which is played in place; or a position, which
        is only shown.
    theme : {"auto", "light", "dark", "classic"}, default "auto"
        "auto" follows the notebook's light or dark theme.
    cell_size : int, optional
        A cell's side in pixels, from 4 to 96. By default the board fits the room that it has.
    layout : ipywidgets.Layout or dict, optional
        As for any widget.
    **options
        `Game`'s keyword arguments.

    Attributes
    ----------
    status : str or None
        A read-only trait that follows `game.status`; None for a position.
    revision : int
        A read-only trait that grows by one with every change of the game.
    theme, cell_size
        Traits that can be set at any time.

    Examples
    --------
    >>> w = Minesweeper("expert", seed=7)
    >>> w.observe(lambda change: print(change.new), "status")
    >>> _ = w.game.reveal(3, 4)
    playing
    >>> w.close()
    """

    _esm = STATIC / "widget.js"
    _css = STATIC / "widget.css"
    _frame = traitlets.Any().tag(sync=True)
    _settings = traitlets.Any().tag(sync=True)

    status = traitlets.Any(None, read_only=True)
    revision = traitlets.Int(0, read_only=True)
    theme = traitlets.Any("auto")
    cell_size = traitlets.Any(None)

    # `close` also runs on a widget whose constructor raised.
    _presenter: Presenter | None = None
    _controller: Controller | None = None
    _follower: Follower | None = None
    _overlay: Overlay | None = None

    def __init__(
        self,
        level: str | Board | Game | Position | None = None,
        *,
        theme: Literal["auto", "light", "dark", "classic"] = "auto",
        cell_size: SupportsIndex | None = None,
        layout: Any = None,
        **options: Any,
    ) -> None:
        self.theme, self.cell_size = theme, cell_size
        subject = _subject(level, options)
        # The first click should not be the one to wait for SciPy.
        importlib.import_module("scipy.ndimage")
        self._history = History()
        self._owns_layout = layout is None or isinstance(layout, dict)
        self._update_settings()
        presenter = Presenter(subject, partial(self.set_trait, "_frame"))
        assistants = Assistants(presenter)
        with presenter.lock:
            self._frame = presenter.frame()
            super().__init__(**({} if layout is None else {"layout": layout}))
            self._presenter = presenter
            self._overlay = assistants.overlay
            set_theme = partial(self.set_trait, "theme")
            self._controller = Controller(presenter, assistants, self.send, set_theme)
            if isinstance(subject, Game) and (dealer := assistants.dealer):
                self.set_trait("status", subject.status)
                self._follower = Follower(subject, presenter, dealer, self._history, self._announce)
        self.on_msg(self._receive)

    @property
    def game(self) -> Game | None:
        """The game on the canvas, always the same object. None for a position, or once closed."""
        subject = self._presenter.subject if self._presenter else None
        return subject if isinstance(subject, Game) else None

    @game.setter
    def game(self, _value: object) -> None:
        raise AttributeError(
            "a widget keeps its game: deal again with w.game.reset(...), "
            "or show another with Minesweeper(game)"
        )

    @property
    def history(self) -> list[Game]:
        """Independent copies of the games finished here, oldest first: up to 1,000 or 200 MB."""
        return self._history.games()

    @property
    def overlay(self) -> Any:
        """Values to colour the cells by: an array of the board's shape, a function, or None.

        Floats go on a scale, integers are labels, and bools mark cells. NaN, False and masked
        cells stay clear. An array is copied, and dropped when the board changes size.

        A function gets the game, or the position, and returns such an array. It is called at
        once, and then on another thread after changes, so it never holds up a move.

        Examples
        --------
        >>> w = Minesweeper("expert", seed=7)
        >>> w.overlay = lambda game: game.position.frontier
        >>> w.overlay = Game.probabilities
        >>> w.overlay = [[0.5]]
        Traceback (most recent call last):
        ipymines.MinesError: an overlay must be an array of the board's shape, (16, 30), not ...
        >>> w.close()
        """
        return self._overlay.given if self._overlay else None

    @overlay.setter
    def overlay(self, value: Any) -> None:
        if overlay := self._overlay:
            overlay.assign(value)
        elif value is not None:
            raise MinesError("this widget is closed, so it can show no overlay: make a new one")

    def close(self) -> None:
        """Remove the widget, stop following the game and let go of its board."""
        if presenter := self._presenter:
            with presenter.lock:
                if self._follower:
                    self._follower.stop()
                presenter.close()
                self._presenter = self._controller = self._follower = self._overlay = None
            self._history.trim(spare=0)
            if self._owns_layout:
                self.layout.close()
        super().close()

    @traitlets.validate("theme")
    def _check_theme(self, proposal: traitlets.Bunch) -> str:
        return choice("theme", proposal.value, _THEMES)

    @traitlets.validate("cell_size")
    def _check_cell_size(self, proposal: traitlets.Bunch) -> int | None:
        size = proposal.value
        return None if size is None else whole_number("cell_size", size, *_CELL_SIZES)

    @traitlets.observe("theme", "cell_size")
    def _update_settings(self, _change: object = None) -> None:
        self._settings = {
            "theme": self.theme,
            "cellSize": self.cell_size,
            "maxSide": MAX_SIDE,
            "levels": [{"name": name, **size._asdict()} for name, size in LEVELS.items()],
        }

    def _announce(self, status: Status, revision: int) -> None:
        # Held, so that an observer of either trait finds both up to date.
        with self.hold_trait_notifications():
            self.set_trait("status", status)
            self.set_trait("revision", revision)

    def _receive(self, _widget: object, content: object, _buffers: object) -> None:
        if controller := self._controller:
            controller.receive(content)

    def _report(self, error: Exception) -> None:
        if self._presenter is None:
            raise error
        self._presenter.failed(error)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle and self._presenter:
            bundle[0]["image/png"] = base64.b64encode(self._presenter.subject._repr_png_()).decode()
        return bundle

    def __repr__(self) -> str:
        if self._presenter is None:
            return "<Minesweeper, closed>"
        subject = self._presenter.subject
        size = describe(subject.shape, subject.mine_count)
        return f"<Minesweeper {size}, {self.status or 'a position'}>"


def _subject(
    level: str | Board | Game | Position | None, options: dict[str, Any]
) -> Game | Position:
    if unknown := options.keys() - inspect.signature(Game).parameters.keys():
        raise TypeError(
            f"Minesweeper has no option {min(unknown)!r}. Its first argument is a level, "
            "Board, Game or Position, and its options are theme, cell_size, layout and Game's"
        )
    if not isinstance(level, Game | Position):
        return Game(level, **options)
    if options:
        raise MinesError(
            f"a given {type(level).__name__} is shown as it is, so leave out {', '.join(options)}"
        )
    return level
