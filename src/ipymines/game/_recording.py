"""What a replay knows of a game beyond its moves."""

import base64
from datetime import datetime
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ipymines.board import MinesError

MOUSE = np.dtype([("time", "<f8"), ("event", "<U2"), ("row", "<f8"), ("col", "<f8")])
_STORED = np.dtype([("time", "<f8"), ("event", "S2"), ("row", "<f8"), ("col", "<f8")])


class Recording(NamedTuple):
    """Who played, when, and how the mouse went. `path` is in pixels, at 16 to a cell."""

    player: str | None
    date: datetime | None
    mouse: NDArray[np.void]
    path: float

    def plain(self) -> dict[str, Any]:
        """Return it as data that JSON can hold."""
        mouse = base64.b64encode(self.mouse.astype(_STORED).tobytes()).decode()
        return self._asdict() | {"date": self.date and self.date.isoformat(), "mouse": mouse}

    @classmethod
    def from_plain(cls, data: Any) -> "Recording":
        """Read what `plain` returns, or raise `MinesError`."""
        try:
            player, date, path = data["player"], data["date"], float(data["path"])
            mouse = np.frombuffer(base64.b64decode(data["mouse"], validate=True), _STORED)
            numbers = np.concatenate([[path], mouse["time"], mouse["row"], mouse["col"]])
            if isinstance(player, str | None) and np.isfinite(numbers).all():
                when = None if date is None else datetime.fromisoformat(date)
                return cls(player, when, mouse.astype(MOUSE), path)
        except (KeyError, OverflowError, TypeError, ValueError):
            pass
        raise MinesError("its recording of the mouse is damaged")
