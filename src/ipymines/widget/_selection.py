"""The cells that are selected, with the mouse or from Python."""

from collections.abc import Callable
from typing import Any

import numpy as np
import traitlets

from ipymines.board import Mask, Window, choice, frozen, grid_of, overlay_of
from ipymines.widget._messages import Message, cell_of
from ipymines.widget._presenter import Frame, Presenter


class MaskTrait(traitlets.Any):
    """A trait whose observers hear only of real changes, which `==` cannot tell for arrays."""

    allow_none = False  # so that None is checked too, and becomes an empty mask

    def set(self, obj: traitlets.HasTraits, value: Any) -> None:
        """Take a new value, unless it is equal to the old."""
        value = self._validate(obj, value)
        old = obj._trait_values.get(self.name or "")
        if not np.array_equal(old, value):  # type: ignore[arg-type]
            obj._trait_values[self.name or ""] = value
            obj._notify_trait(self.name or "", old, value)


def checked_selection(value: Any, shape: tuple[int, int]) -> Mask:
    """Return a read-only copy of a user's mask. None gives an empty one, which takes no memory."""
    if value is None:
        return np.broadcast_to(np.False_, shape)
    values = overlay_of("a selection", value, shape)
    return frozen(grid_of("a selection", values, 0, 1, "True and False").view(np.bool_))


class Selection:
    """Shows the widget's `selection` trait, and sets it for the browser."""

    messages = frozenset({"select", "deselect"})

    def __init__(self, presenter: Presenter, assign: Callable[[Mask | None], None]) -> None:
        self._presenter = presenter
        self._assign = assign
        self.mask = checked_selection(None, presenter.subject.shape)
        self._count = 0

    def show(self, mask: Mask) -> None:
        """Take a new value of the trait."""
        with self._presenter.lock:
            self.mask, self._count = mask, int(np.count_nonzero(mask)) if any(mask.strides) else 0
            self._presenter.refresh()

    def receive(self, message: Message) -> None:
        """Replace the selection with a rectangle, add one, take one away, or clear it."""
        if message.type == "deselect":
            self._assign(None)
        elif message.deal == self._presenter.deal:
            how = choice("how to select", message.arguments["how"], ("only", "add", "remove"))
            shape = self._presenter.subject.shape
            corners = [cell_of("a corner", message.arguments[end], shape) for end in ("from", "to")]
            (top, bottom), (left, right) = map(sorted, zip(*corners, strict=True))
            mask = np.zeros(self.mask.shape, dtype=bool) if how == "only" else self.mask.copy()
            Window(top, left, bottom + 1, right + 1).of(mask)[...] = how != "remove"
            self._assign(mask)

    @property
    def fits(self) -> bool:
        """Whether the board still has the selection's shape."""
        return self.mask.shape == self._presenter.subject.shape

    def changed(self, windows: list[Window] | None) -> None:
        """Do nothing: observers may not run yet, so the widget clears a selection that is unfit."""

    def frame(self) -> Frame:
        """Return the selected cells that the views can see."""
        if not (self._count and self.fits):
            return {"selection": None}
        windows = list(self._presenter.viewports.masks(self.mask))
        return {"selection": {"count": self._count, "windows": windows}}

    def close(self) -> None:
        """Let go of the mask."""
        self.mask, self._count = checked_selection(None, (1, 1)), 0
