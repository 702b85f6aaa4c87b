"""A widget that neither the browser nor a user's observer can harm."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

STATIC = Path(__file__).parent / "static"


class _Guarded:
    """An observer whose errors are reported. It equals the bare one, so `unobserve` finds it."""

    def __init__(self, handler: Callable[..., Any], report: Callable[[Exception], None]) -> None:
        self._handler = handler
        self._report = report

    def __call__(self, change: object) -> None:
        try:
            self._handler(change)
        except Exception as error:  # noqa: BLE001 - traitlets would skip the other observers
            self._report(error)

    def __eq__(self, other: object) -> bool:
        return self._handler == (other._handler if isinstance(other, _Guarded) else other)

    def __hash__(self) -> int:
        return hash(self._handler)


class GuardedWidget(anywidget.AnyWidget):
    """State goes only down to the browser, and each observer fails on its own."""

    # The browser counts here, to make marimo re-run cells. The kernel has no use for the number.
    _echo = traitlets.Int(0).tag(sync=True)

    @property
    def model_id(self) -> str:
        """The widget's name in the browser, which outlasts `close`.

        A box that held a closed widget still asks for it when the page is reloaded. The error
        that ipywidgets raises then would keep every widget in the notebook from loading.
        """
        return str(self.comm.comm_id if self.comm is not None else self._model_id)

    def _report(self, error: Exception) -> None:
        """Show the error of a user's observer."""
        raise error

    def observe(
        self,
        handler: Callable[..., Any],
        names: Any = traitlets.All,
        type: Any = "change",  # noqa: A002 - traitlets' own name
    ) -> None:
        """Call `handler(change)` when a trait changes. Its errors are shown in the widget."""
        if not isinstance(handler, traitlets.EventHandler):
            handler = _Guarded(handler, self._report)
        super().observe(handler, names, type)

    def set_state(self, sync_data: Any) -> None:
        """Refuse the browser's writes, which ipywidgets would apply even to read-only traits."""
        if isinstance(sync_data, dict):
            refused = [name for name in sync_data if name in self.keys and name != "_echo"]
            if refused:
                self.send_state(refused)
