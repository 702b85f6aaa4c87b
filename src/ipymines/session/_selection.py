"""The cells that are selected, with the mouse or from Python."""

from typing import Any

import numpy as np

from ipymines.board import Mask, Window, cell_on, frozen, grid_of, overlay_of
from ipymines.session._actions import Select


def checked_selection(value: Any, shape: tuple[int, int]) -> Mask:
    """Return a read-only copy of a user's mask. None gives an empty one, which takes no memory."""
    if value is None:
        return np.broadcast_to(np.False_, shape)
    values = overlay_of("a selection", value, shape)
    return frozen(grid_of("a selection", values, 0, 1, "True and False").view(np.bool_))


def with_rectangle(mask: Mask, select: Select) -> Mask:
    """Return a selection as an action leaves it."""
    corners = (cell_on((len(mask), len(mask[0])), *corner) for corner in (select.start, select.end))
    (top, bottom), (left, right) = map(sorted, zip(*corners, strict=True))
    mask = np.zeros(mask.shape, dtype=bool) if select.how == "only" else mask.copy()
    Window(top, left, bottom + 1, right + 1).of(mask)[...] = select.how != "remove"
    return mask
