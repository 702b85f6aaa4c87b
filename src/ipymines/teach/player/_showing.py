"""Showing recordings, as a player whose libraries load only when asked."""

import base64
from typing import Any

import numpy as np

from ipymines.board import EXPLODED, HIDDEN, MINE, Grid, png
from ipymines.teach.checking import Run


class Shown:
    """Some runs that a notebook shows side by side, as a trace player."""

    def __init__(self, runs: list[Run]) -> None:
        self._runs = runs
        self._player: Any = None

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from ipymines.teach.player._widget import TracePlayer

        if self._player is None or self._player.comm is None:
            self._player = TracePlayer(self._runs)
        data, metadata = self._player._repr_mimebundle_(**options) or ({}, {})
        gap = np.full((self._runs[0].attempt.task.board.shape[0], 1), 0, dtype=np.int8)
        view = np.hstack([part for run in self._runs for part in (gap, _last_view(run))][1:])
        picture = png((view.shape[0], view.shape[1]), lambda step: view[::step, ::step])
        still = {"text/plain": repr(self), "image/png": base64.b64encode(picture).decode()}
        return {**data, **still}, metadata


def _last_view(run: Run) -> Grid:
    task = run.attempt.task
    view = np.where(task.board.mines, MINE, HIDDEN).astype(np.int8)
    for cell in filter(task.holds, [*task.already, *run.order]):
        view[cell] = EXPLODED if task.count(cell) < 0 else task.count(cell)
    return view
