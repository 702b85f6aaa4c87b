"""Which cells each view of a board needs."""

from collections.abc import Iterator
from typing import Any

from ipymines.board import Mask, Surface, Window, shown_part

WHOLE_UP_TO = 65_536
MAX_VIEWS = 8
MAX_SIDE = 1024
_MARGIN = 32
_FIRST_LOOK = Window(0, 0, 32, 48)


class Viewports:
    """Views share their traits, so each one's window travels in every frame, under its name.

    A reloaded page never says goodbye; its windows go when newer ones need the room.
    """

    def __init__(self) -> None:
        self._looks: dict[str, Window] = {}

    def look(self, view: str, visible: Window) -> None:
        """Note what a view can see."""
        self.leave(view)
        self._looks[view] = visible
        if len(self._looks) > MAX_VIEWS:
            self.leave(next(iter(self._looks)))

    def leave(self, view: str) -> None:
        """Forget a view."""
        self._looks.pop(view, None)

    def windows(self, shape: tuple[int, int]) -> dict[str, Window]:
        """Return the cells to send for each view, the most recently moved last."""
        return {view: seen.grown(_MARGIN, shape) for view, seen in self._visible(shape).items()}

    def frame(self, surface: Surface) -> list[dict[str, Any]]:
        """Return those windows with their cells."""
        visible = self._visible(surface.shape)
        return [
            _window(surface, view, visible[view], sent)
            for view, sent in self.windows(surface.shape).items()
        ]

    def masks(self, mask: Mask) -> Iterator[dict[str, Any]]:
        """Yield those windows of a mask of the board."""
        for view, sent in self.windows((len(mask), len(mask[0]))).items():
            yield {"view": view, **sent._asdict(), "cells": sent.of(mask).tobytes()}

    def _visible(self, shape: tuple[int, int]) -> dict[str, Window]:
        rows, cols = shape
        if rows * cols <= WHOLE_UP_TO:
            return {"": Window(0, 0, rows, cols)}
        looks = {
            view: visible
            for view, visible in self._looks.items()
            if visible.top < rows and visible.left < cols  # not left over from a larger deal
        }
        return looks or {"": _FIRST_LOOK}


def _window(surface: Surface, view: str, visible: Window, sent: Window) -> dict[str, Any]:
    cells = shown_part(surface, slice(sent.top, sent.bottom), slice(sent.left, sent.right))
    return {
        "view": view,
        "corner": [visible.top, visible.left],
        **sent._asdict(),
        "cells": cells.tobytes(),
    }
