"""What cells show, as outlines. A cell is one unit wide, centred on 0, and y points down."""

from functools import lru_cache

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from ipymines.board import Cell, palette

Sign = list[tuple[Path, str]]
"""Outlines and their colours, from the bottom up."""

_COLOURS = palette()


def _polygon(*corners: tuple[float, float]) -> Path:
    return Path([*corners, corners[0]], closed=True)


def _bar(length: float, width: float, degrees: float = 0, x: float = 0, y: float = 0) -> Path:
    place = Affine2D().translate(-0.5, -0.5).scale(length, width).rotate_deg(degrees)
    return Path.unit_rectangle().transformed(place.translate(x, y))


SQUARE = _bar(0.96, 0.96)
_ROUNDED = BoxStyle.Round(pad=0, rounding_size=0.16)
TILE = _ROUNDED(-0.46, -0.46, 0.92, 0.92, 1)
TILE_TOP = _ROUNDED(-0.46, -0.46, 0.92, 0.86, 1)

_MINE = [
    *((_bar(0.68, 0.08, degrees), _COLOURS["ink"]) for degrees in (0, 45, 90, 135)),
    (Path.circle(radius=0.24), _COLOURS["ink"]),
    (Path.circle((-0.08, -0.08), 0.06), _COLOURS["open"]),
]
_BURST = Path.unit_regular_star(8, innerCircle=0.62).transformed(
    Affine2D().rotate_deg(22.5).scale(0.5)
)
_CLOTH = _polygon((-0.12, -0.31), (0.28, -0.14), (-0.12, 0.04))
_POLE = [
    (_bar(0.07, 0.56, x=-0.15, y=-0.03), _COLOURS["ink"]),
    (_bar(0.32, 0.08, x=-0.12, y=0.25), _COLOURS["ink"]),
]
_CROSS = [(_bar(0.8, 0.08, degrees), _COLOURS["flag"]) for degrees in (45, 135)]
_PICTURES: dict[int, Sign] = {
    Cell.FLAG: [(_CLOTH, _COLOURS["flag"]), *_POLE],
    Cell.WRONG_FLAG: [(_CLOTH, _COLOURS["tileEdge"]), *_POLE, *_CROSS],
    Cell.MINE: _MINE,
    Cell.EXPLODED: [(_BURST, _COLOURS["blaze"]), *_MINE],
}


def sign_of(code: int) -> Sign:
    """Return what a cell with this code shows, which is nothing if it is hidden or a zero."""
    if code > 0:
        return [(lettering(str(code), 0.66, "bold"), _COLOURS["digits"][code - 1])]
    if code == Cell.QUESTION:
        return [(lettering("?", 0.66, "bold"), _COLOURS["ink"])]
    return _PICTURES.get(code, [])


@lru_cache(maxsize=1024)
def lettering(text: str, size: float, weight: str) -> Path:
    """Return centred text, shrunk if it is wider than a cell. As an outline it zooms with them."""
    # This font comes with Matplotlib, so pictures look the same everywhere.
    font = FontProperties(family="DejaVu Sans", weight=weight)
    path = TextPath((0, 0), text, size=1, prop=font)
    points = np.asarray(path.vertices)[np.asarray(path.codes) != Path.CLOSEPOLY]
    low, high = points.min(axis=0), points.max(axis=0)
    size = min(size, 0.8 / (high - low)[0])
    return path.transformed(Affine2D().translate(*-(low + high) / 2).scale(size, -size))
