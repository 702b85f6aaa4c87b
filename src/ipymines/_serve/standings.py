"""A leaderboard that keeps up with the visitor's level and with everyone's wins."""

import threading
from html import escape
from typing import Any

import ipywidgets

from ipymines.board import Size, level_name
from ipymines.game import engine_of
from ipymines.records import Records, RecordsError, Score
from ipymines.widget import Minesweeper

# Other visitors are other processes, whose wins show only in the file.
_POLL_SECONDS = 1.0


class Standings:
    """The leaderboard beside a served game, kept up to date until its widget is closed."""

    def __init__(self, widget: Minesweeper, records: Records) -> None:
        self._widget, self._records = widget, records
        self._closed = threading.Event()
        self.panel = ipywidgets.HTML()
        self.panel.add_class("ipymines-standings")
        self._refresh()
        widget.observe(lambda _change: self._closed.set(), "comm")
        threading.Thread(target=self._follow, name="ipymines-standings", daemon=True).start()

    def _follow(self) -> None:
        while not self._closed.wait(_POLL_SECONDS):
            self._refresh()

    def _refresh(self) -> None:
        if (game := self._widget.game) is None:
            return
        with engine_of(game).lock:
            level = level_name(Size(*game.shape, game.mine_count))
            mode, no_guess = self._widget.mode, engine_of(game).state.rules.no_guess
        title = " · ".join([level or "custom", mode, *["no guessing"] * no_guess]).title()
        self.panel.value = (
            f"<h2>Leaderboard</h2><h3>{title}</h3>{self._body(level, mode, no_guess)}"
        )

    def _body(self, level: str | None, mode: Any, no_guess: bool) -> str:
        if level is None:
            return "<p>A board of a custom size has no leaderboard.</p>"
        try:
            scores = self._records.leaderboard(level, mode=mode, no_guess=no_guess)
        except RecordsError:
            return "<p>The scores cannot be read just now.</p>"
        if not scores:
            return "<p>No ranked wins yet. The first place is yours to take.</p>"
        return f"<ol>{''.join(map(_row, scores))}</ol>"


def _row(score: Score) -> str:
    return f"<li><bdi>{escape(score.name)}</bdi> <span>{score.seconds:.2f} s</span></li>"
