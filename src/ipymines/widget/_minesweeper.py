"""Minesweeper: the widget class."""

import sys
import uuid
from collections.abc import Callable
from typing import Any, Literal, SupportsIndex

import traitlets

from ipymines.board import (
    Board,
    MinesError,
    Position,
    describe,
    pictures_of,
)
from ipymines.game import MODES, Game, Status
from ipymines.records import Records
from ipymines.session import (
    THEMES,
    Advanced,
    Event,
    Profile,
    Selected,
    Session,
    ThemeChosen,
    default_scheduler,
)
from ipymines.widget._arguments import session_for
from ipymines.widget._base import STATIC, GuardedWidget
from ipymines.widget._connection import Connection
from ipymines.widget._frames import Frame, Reply, Settings
from ipymines.widget._nulls import with_nulls
from ipymines.widget._traits import Choice, Selection, WholeNumber


class Minesweeper(GuardedWidget):
    """A game of Minesweeper that plays in a notebook.

    Parameters
    ----------
    level : str, Board, Game or Position, optional
        A level or a board, as for `Game`; a game, which is played in place; or a position, which
        is only shown.
    mode : {"classic", "arcade"}, optional
        Arcade adds a boost, an idle star, a second chance and question marks. By default it is
        classic, unless a given game was played in arcade mode.
    cheats : bool, default False
        In arcade mode, whether B starts a boost and the wheel has a Cheat button.
    records : Records or bool, default True
        Where finished games, unlocks and choices are kept: a given file, the default one, or none.
    resume : bool, default False
        Whether to open on your latest unfinished game in the records, paused, if there is one.
    instant : bool, default True
        Whether the browser plays each move at once, for which it holds the mines. With False they
        stay in the kernel, and each move waits for it.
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
    _frame = traitlets.Dict().tag(sync=True, to_json=with_nulls)
    _settings = traitlets.Dict().tag(sync=True, to_json=with_nulls)

    status = traitlets.Enum(list(Status), None, allow_none=True, read_only=True)
    revision = traitlets.Int(0, read_only=True)
    mode = traitlets.Enum(MODES, "classic", read_only=True)
    selection = Selection()
    theme = Choice(THEMES, "auto")
    cell_size = WholeNumber(None, allow_none=True, min=4, max=96)

    # `close` also runs on a widget whose constructor raised.
    _session: Session | None = None
    _connection: Connection | None = None

    def __init__(
        self,
        level: str | Board | Game | Position | None = None,
        *,
        mode: Literal["classic", "arcade"] | None = None,
        cheats: bool = False,
        records: Records | bool = True,
        resume: bool = False,
        instant: bool = True,
        theme: Literal["auto", "light", "dark", "classic"] | None = None,
        cell_size: SupportsIndex | None = None,
        layout: Any = None,
        **options: Any,
    ) -> None:
        profile = Profile(records)
        self._id, self._keeps_records = uuid.uuid4().hex, profile.account is not None
        self.theme, self.cell_size = profile.theme if theme is None else theme, cell_size
        self._owns_layout = layout is None or isinstance(layout, dict)
        self._update_settings()
        session = session_for(
            level,
            options,
            profile,
            default_scheduler(),
            mode,
            cheats=cheats,
            resume=resume,
            instant=instant,
        )
        with session.lock:
            connection = Connection(session, self._publish, self._reply)
            self._frame, self._advanced = dict(connection.frame()), session.standing()
            self._follow()
            self.set_trait("revision", session.revision)
            try:
                super().__init__(
                    model_id=self._id, **({} if layout is None else {"layout": layout})
                )
            except BaseException:
                session.close()
                raise
            self._session, self._connection, self._history = session, connection, session.history
            session.listeners.append(self._hear)
        self.on_msg(self._receive)

    @property
    def game(self) -> Game | None:
        """The game on the canvas, always the same object. None for a position, or once closed."""
        subject = self._session.subject if self._session else None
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
        return self._session.overlay.given if self._session else None

    @overlay.setter
    def overlay(self, value: Any) -> None:
        if self._session or value is not None:
            self._open_session("can show no overlay").set_overlay(value)

    def close(self) -> None:
        """Remove the widget, stop following the game and let go of its board."""
        session, connection = self._session, self._connection
        if session and connection:
            session.close()
            with session.lock:
                connection.close()
                self._session = self._connection = None
            if self._owns_layout:
                self.layout.close()
        super().close()

    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        # At its exit Python ends other threads where they stand, and their locks stay held.
        if not is_finalizing():
            self.close()

    def _open_session(self, otherwise: str) -> Session:
        if self._session is None:
            raise MinesError(f"this widget is closed, so it {otherwise}: make a new one")
        return self._session

    def _receive(self, _widget: object, content: object, _buffers: object) -> None:
        if connection := self._connection:
            connection.receive(content)

    def _reply(self, reply: Reply) -> None:
        self.send(with_nulls(reply))

    def _publish(self, frame: Frame) -> None:
        if frame == self._frame:  # an interrupt may have kept it from being sent
            self.send_state("_frame")
        self._frame = dict(frame)

    def _hear(self, event: Event) -> None:
        match event:
            case Advanced():
                self._advanced = event
                self.set_trait("revision", event.revision)
            case Selected(old, new):
                change = traitlets.Bunch(
                    name="selection", old=old, new=new, owner=self, type="change"
                )
                self.notify_change(change)
            case ThemeChosen(theme):
                self.theme = theme

    @traitlets.observe("revision", "status", "mode")
    def _follow(self, _change: object = None) -> None:
        """Set the rest of these before any user's observer runs, so that it finds them all current.

        `hold_trait_notifications` would do that too, but an interrupt can leave its hold in force.
        """
        self.set_trait("status", self._advanced.status)
        self.set_trait("mode", self._advanced.mode)

    @traitlets.observe("theme", "cell_size")
    def _update_settings(self, _change: object = None) -> None:
        self._settings = dict(
            Settings(
                id=self._id,
                theme=self.theme,
                cell_size=self.cell_size,
                keeps_records=self._keeps_records,
            )
        )

    def _report(self, error: Exception) -> None:
        if self._session is None:
            raise error
        self._session.failed(error)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle and self._session:
            bundle[0].update(pictures_of(self._session.subject))
        return bundle

    def __repr__(self) -> str:
        if self._session is None:
            return "<Minesweeper, closed>"
        subject = self._session.subject
        size = describe(subject.shape, subject.mine_count)
        return f"<Minesweeper {size}, {self.status or 'a position'}>"


def session_of(widget: Minesweeper) -> Session | None:
    """Return what is behind a widget until it is closed, for the rest of ipymines."""
    return widget._session  # noqa: SLF001
