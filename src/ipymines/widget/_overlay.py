"""The colours over the board: a user's overlay, or the probabilities in its place."""

from typing import Any

from ipymines.board import Window
from ipymines.game import Game
from ipymines.widget._layer import Layer
from ipymines.widget._presenter import Frame, Presenter
from ipymines.widget._sources import Chances, Source, source_of


class Overlay:
    """Chooses the source on show, keeps it up to date, and cuts it to each view's window."""

    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self._assigned: Source | None = None
        self._switched_on: Chances | None = None
        self._encoded: tuple[Layer | None, dict[Window, bytes]] = None, {}
        self._closed = False

    @property
    def given(self) -> Any:
        """What the user assigned."""
        source = self._assigned
        return source.given if source else None

    def assign(self, overlay: object) -> None:
        """Show an array or a function, or nothing for None. This takes the lock itself."""
        presenter = self._presenter
        revision = presenter.revision
        source = None if overlay is None else source_of(presenter, overlay)
        with presenter.lock:
            if self._closed:
                return
            self._drop()
            self._assigned = source
            if revision != presenter.revision or isinstance(source, Chances):
                self.changed(None)
            self._note_help()
            presenter.refresh()

    def switch_chances(self, on: bool) -> None:
        """Show the probabilities, or go back to the user's overlay."""
        if on == isinstance(self._shown, Chances):
            return
        if on:
            self._switched_on = Chances(self._presenter)
            self._switched_on.changed(fresh=True)
        elif self._switched_on:
            self._switched_on.close()
            self._switched_on = None
        else:
            self._drop()
        self._note_help()

    def changed(self, windows: list[Window] | None) -> None:
        """Follow a change of the game."""
        if self._switched_on:
            self._switched_on.changed(fresh=windows is None)
        if self._assigned and not self._assigned.changed(fresh=windows is None):
            self._assigned = None
        self._note_help()

    def frame(self) -> Frame:
        """Return the legend and the values, unless there are none or the game is paused."""
        source, subject = self._shown, self._presenter.subject
        layer = (
            source.layer if source and not (isinstance(subject, Game) and subject.paused) else None
        )
        windows = self._presenter.viewports.windows(subject.shape) if layer else {}
        known = self._encoded[1] if self._encoded[0] is layer else {}
        values = {w: known.get(w) or layer.encode(w) for w in windows.values()} if layer else {}
        self._encoded = layer, values
        if source is None:
            return {"overlay": None}
        return {
            "overlay": {
                "chances": isinstance(source, Chances),
                "scale": layer.scale if layer else None,
                "problem": source.problem,
                "windows": [
                    {"view": view, **window._asdict(), "values": values[window]}
                    for view, window in windows.items()
                ],
            }
        }

    def close(self) -> None:
        """Stop all work."""
        self._closed = True
        self._drop()

    @property
    def _shown(self) -> Source | None:
        return self._switched_on or self._assigned

    def _drop(self) -> None:
        for source in filter(None, (self._assigned, self._switched_on)):
            source.close()
        self._assigned = self._switched_on = None

    def _note_help(self) -> None:
        game = self._presenter.subject
        if not (self._shown and isinstance(game, Game)) or game.status._over or game.paused:
            return
        # Until a cell is open, probabilities are the same everywhere.
        if game._round.field.opened or not isinstance(self._shown, Chances):
            game._round.helped.add("overlay")
