"""Minesweeper: the widget class."""

import base64
import importlib
import inspect
from dataclasses import replace
from functools import partial
from typing import Any, Literal, SupportsIndex

import traitlets

from ipymines.board import (
    LEVELS,
    MAX_SIDE,
    Board,
    MinesError,
    Position,
    choice,
    describe,
    switch,
    whole_number,
)
from ipymines.game import Game
from ipymines.game._move import Status
from ipymines.records import Records
from ipymines.records._records import MODES
from ipymines.widget._base import STATIC, GuardedWidget
from ipymines.widget._controller import Controller
from ipymines.widget._history import History
from ipymines.widget._parts import Parts
from ipymines.widget._presenter import Presenter
from ipymines.widget._profile import THEMES, Profile
from ipymines.widget._selection import MaskTrait, checked_selection

_CELL_SIZES = 4, 96


class Minesweeper(GuardedWidget):
    """A game of Minesweeper that plays in a notebook.

    Parameters
    ----------
    level : str, Board, Game or Position, optional
        A level or a board, as for `Game`; a game, which is played in place; or a position, which
        is only shown.
    mode : {"classic", "arcade"}, default "classic"
        Arcade adds a boost, an idle star, a second chance and question marks.
    cheats : bool, default False
        In arcade mode, whether B starts a boost and the wheel has a Cheat button.
    records : Records or bool, default True
        Where finished games, unlocks and choices are kept: a given file, the default one, or none.
    theme : {"auto", "light", "dark", "classic"}, optional
        "auto" follows the notebook's light or dark theme. By default, the menu's last choice.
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
    mode : str
        A read-only trait that follows the menu.
    selection : numpy.ndarray
        A trait: the selected cells, as a read-only bool array. Set it to a mask, or to None.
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
    mode = traitlets.Any("classic", read_only=True)
    selection = MaskTrait(None)
    theme = traitlets.Any("auto")
    cell_size = traitlets.Any(None)

    # `close` also runs on a widget whose constructor raised.
    _presenter: Presenter | None = None
    _controller: Controller | None = None
    _parts: Parts | None = None

    def __init__(
        self,
        level: str | Board | Game | Position | None = None,
        *,
        mode: Literal["classic", "arcade"] = "classic",
        cheats: bool = False,
        records: Records | bool = True,
        theme: Literal["auto", "light", "dark", "classic"] | None = None,
        cell_size: SupportsIndex | None = None,
        layout: Any = None,
        **options: Any,
    ) -> None:
        profile = Profile(records)
        self.theme, self.cell_size = profile.theme if theme is None else theme, cell_size
        arcade, cheats = choice("mode", mode, MODES) == "arcade", switch("cheats", cheats)
        subject = _subject(level, options, profile, arcade=arcade)
        # The first click should not be the one to wait for SciPy.
        importlib.import_module("scipy.ndimage")
        self._history = History()
        self._owns_layout = layout is None or isinstance(layout, dict)
        self._update_settings()
        presenter = Presenter(subject, partial(self.set_trait, "_frame"))
        with presenter.lock:
            parts = Parts(presenter, profile, self._history, self.set_trait, cheats=cheats)
            self.set_trait("selection", parts.selection.mask)
            self._frame = presenter.frame()
            super().__init__(**({} if layout is None else {"layout": layout}))
            self._presenter, self._parts = presenter, parts
            self._controller = Controller(presenter, parts.receivers, self.send, parts.choose_theme)
            if isinstance(subject, Game):
                self.set_trait("status", subject.status)
                parts.follow(self._announce, arcade=arcade)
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
        return self._parts.overlay.given if self._parts else None

    @overlay.setter
    def overlay(self, value: Any) -> None:
        if parts := self._parts:
            parts.overlay.assign(value)
        elif value is not None:
            raise MinesError("this widget is closed, so it can show no overlay: make a new one")

    def close(self) -> None:
        """Remove the widget, stop following the game and let go of its board."""
        if presenter := self._presenter:
            with presenter.lock:
                if self._parts:
                    self._parts.stop_following()
                presenter.close()
                self._presenter = self._controller = self._parts = None
                self._trait_values["selection"] = None  # it may be as large as the board
            self._history.trim(spare=0)
            if self._owns_layout:
                self.layout.close()
        super().close()

    @traitlets.validate("theme")
    def _check_theme(self, proposal: traitlets.Bunch) -> str:
        return choice("theme", proposal.value, THEMES)

    @traitlets.validate("cell_size")
    def _check_cell_size(self, proposal: traitlets.Bunch) -> int | None:
        size = proposal.value
        return None if size is None else whole_number("cell_size", size, *_CELL_SIZES)

    @traitlets.validate("selection")
    def _check_selection(self, proposal: traitlets.Bunch) -> object:
        if self._presenter:
            return checked_selection(proposal.value, self._presenter.subject.shape)
        if self._frame is not None:
            raise MinesError("this widget is closed, so it has no cells to select: make a new one")
        return proposal.value

    @traitlets.observe("selection")
    def _show_selection(self, change: traitlets.Bunch) -> None:
        if self._parts:
            self._parts.selection.show(change.new)

    @traitlets.observe("theme", "cell_size")
    def _update_settings(self, _change: object = None) -> None:
        self._settings = {
            "theme": self.theme,
            "cellSize": self.cell_size,
            "maxSide": MAX_SIDE,
            "levels": [{"name": name, **size._asdict()} for name, size in LEVELS.items()],
        }

    def _announce(self, status: Status, revision: int) -> None:
        if self._parts and not self._parts.selection.fits:
            self.selection = None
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
    level: str | Board | Game | Position | None,
    options: dict[str, Any],
    profile: Profile,
    *,
    arcade: bool,
) -> Game | Position:
    if unknown := options.keys() - inspect.signature(Game).parameters.keys():
        raise TypeError(
            f"Minesweeper has no option {min(unknown)!r}. Its first argument is a level, Board, "
            "Game or Position, and its options are mode, cheats, records, theme, cell_size, "
            "layout and Game's"
        )
    if not isinstance(level, Game | Position):
        return Game(level, **{"question_marks": arcade, **profile.dealing(level, options)})
    if arcade and isinstance(level, Position):
        raise MinesError("a Position cannot be played, so leave out mode='arcade'")
    if options:
        raise MinesError(
            f"a given {type(level).__name__} is shown as it is, so leave out {', '.join(options)}"
        )
    if arcade and isinstance(level, Game) and not level.status._over:
        with level._lock:
            level._round.rules = replace(level._round.rules, question_marks=True)
    return level
