"""Outputs that follow a game, worked out beside it."""

import base64
import io
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any

import ipywidgets
from IPython.core.formatters import DisplayFormatter
from IPython.core.getipython import get_ipython

from ipymines.session import Scheduler, Worker

# Drawing competes for the interpreter, so it lets the move's own frame get out first.
_HEAD_START = 0.03
_ONE_AT_A_TIME = threading.RLock()  # as Matplotlib needs


class Live:
    """An output that shows a function of the latest state, and skips those in between."""

    def __init__(
        self, function: Callable[[Any], object], subject: Callable[[], Any], scheduler: Scheduler
    ) -> None:
        self._function, self._subject, self._lock = function, subject, threading.RLock()
        self._worker, self._is_stale = Worker(scheduler, self._lock), False
        self.output = ipywidgets.Output(outputs=_outputs(function, subject()))

    def renew(self) -> None:
        """Have the output worked out again soon, unless it is closed."""
        with self._lock:
            self._is_stale = self._worker.busy
            if not self._is_stale and self.output.comm is not None:
                self._worker.submit(self._draw, self._drawn, _HEAD_START)

    def _draw(self) -> None:
        self._is_stale = False
        if (subject := self._subject()) is None:
            return
        try:
            self.output.outputs = _outputs(self._function, subject)
        except Exception as error:  # noqa: BLE001 - it would vanish with the thread
            text = "".join(traceback.format_exception(error, limit=-3))
            self.output.outputs = ({"output_type": "stream", "name": "stderr", "text": text},)

    def _drawn(self, _outcome: object) -> None:
        if self._is_stale:
            self.renew()


def _outputs(function: Callable[[Any], object], subject: object) -> tuple[dict[str, Any], ...]:
    """Return what a function returns, or else the figures that it has made, as a cell's outputs."""
    with _ONE_AT_A_TIME:
        before = _open_figures()
        try:
            result = function(subject)
        except BaseException:
            _take(_open_figures() - before)
            raise
        # Matplotlib's calls return their artists, or lists of those.
        artist: Any = result[0] if isinstance(result, list | tuple) and result else result
        if type(artist).__module__.startswith("matplotlib") and hasattr(artist, "figure"):
            _take({getattr(artist.figure, "number", None)} & _open_figures() - before)
            return (_picture(artist.figure),)
        if result is None:
            return tuple(map(_picture, _take(_open_figures() - before)))
        return (_display(*_formatted(result)),)


def _open_figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


def _take(numbers: set[Any]) -> list[Any]:
    """Return some figures, and keep pyplot from showing them again beneath the next cell."""
    figures = [sys.modules["matplotlib.pyplot"].figure(number) for number in sorted(numbers)]
    for figure in figures:
        sys.modules["matplotlib.pyplot"].close(figure)
    return figures


def _picture(figure: Any) -> dict[str, Any]:
    figure.savefig(png := io.BytesIO(), format="png", dpi=1.5 * figure.dpi)
    data = {"image/png": base64.b64encode(png.getvalue()).decode(), "text/plain": repr(figure)}
    return _display(data, {"image/png": {"width": round(figure.bbox.width)}})


def _formatted(result: object) -> tuple[dict[str, Any], dict[str, Any]]:
    if isinstance(result, str):
        return {"text/plain": result}, {}
    formatter = getattr(get_ipython(), "display_formatter", None) or DisplayFormatter()
    data, metadata = formatter.format(result)
    return {
        kind: base64.b64encode(each).decode() if isinstance(each, bytes) else each
        for kind, each in data.items()
    }, metadata


def _display(data: dict[str, Any], metadata: dict[str, Any]) -> dict[str, Any]:
    return {"output_type": "display_data", "data": data, "metadata": metadata}
