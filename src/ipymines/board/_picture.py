"""A still picture of a view, for notebooks that are exported or have no widget."""

import io
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from ipymines.board._cell import Cell
from ipymines.board._grid import Grid

_MAX_PIXELS = 1000
_CELL_PIXELS = 28
# Below this a digit is unreadable, so a cell is just its average colour.
_MIN_DRAWN_PIXELS = 8
# Tiles are designed on a 24-unit square, and drawn large so that shrinking smooths their edges.
_UNIT = 8
_CODES = range(min(Cell), 9)

_OPEN, _LINE, _TILE, _TILE_EDGE = "#f8fafd", "#e3e8f1", "#b4c8ea", "#8fa8d3"
_INK, _RED = "#222b3d", "#dc2f3c"
_DIGITS = ["#1d5fd6", "#187a3c", "#d02836", "#5b35b8", "#9a4a0b", "#08777f", _INK, "#5d687c"]


def png(shape: tuple[int, int], sample: Callable[[int], Grid]) -> bytes:
    """Draw a view. `sample(step)` gives every `step`-th row and column of it."""
    step = -(-max(shape) // _MAX_PIXELS)
    view = sample(step)
    size = min(_CELL_PIXELS, _MAX_PIXELS // max(view.shape))
    tiles = _tiles(size)[view - _CODES.start]
    pixels = tiles.transpose(0, 2, 1, 3, 4).reshape(len(view) * size, -1, 3)
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, format="PNG")
    return file.getvalue()


@cache
def _tiles(size: int) -> NDArray[np.uint8]:
    drawn = size if size >= _MIN_DRAWN_PIXELS else 1
    tiles = [_tile(code).resize((drawn, drawn), Image.Resampling.BOX) for code in _CODES]
    return np.stack([np.asarray(tile.resize((size, size))) for tile in tiles])


def _scaled(*units: float) -> list[float]:
    return [unit * _UNIT for unit in units]


def _tile(code: int) -> Image.Image:
    image = Image.new("RGB", (24 * _UNIT, 24 * _UNIT), _LINE)
    pen = ImageDraw.Draw(image)
    if code in (Cell.HIDDEN, Cell.FLAG, Cell.QUESTION):
        pen.rounded_rectangle(_scaled(0.8, 0.8, 23.2, 23.2), 4 * _UNIT, _TILE_EDGE)
        pen.rounded_rectangle(_scaled(0.8, 0.8, 23.2, 21.6), 4 * _UNIT, _TILE)
    else:
        pen.rectangle(_scaled(0.4, 0.4, 23.6, 23.6), _RED if code == Cell.EXPLODED else _OPEN)
    if code > 0:
        _write(pen, str(code), _DIGITS[code - 1])
    elif code == Cell.QUESTION:
        _write(pen, "?", _INK)
    elif code in (Cell.FLAG, Cell.WRONG_FLAG):
        pen.polygon(_scaled(9, 4.5, 18.5, 8.7, 9, 13), _RED if code == Cell.FLAG else _TILE_EDGE)
        pen.rectangle(_scaled(7.6, 4.5, 9.2, 18), _INK)
        pen.rounded_rectangle(_scaled(5.5, 16.8, 13, 18.8), _UNIT, _INK)
    elif code in (Cell.MINE, Cell.EXPLODED):
        _mine(pen, exploded=code == Cell.EXPLODED)
    if code == Cell.WRONG_FLAG:
        pen.line(_scaled(5, 5, 19, 19), _RED, 2 * _UNIT)
        pen.line(_scaled(19, 5, 5, 19), _RED, 2 * _UNIT)
    return image


def _write(pen: ImageDraw.ImageDraw, sign: str, colour: str) -> None:
    font = ImageFont.load_default(16 * _UNIT)
    pen.text((12 * _UNIT, 12 * _UNIT), sign, colour, font, anchor="mm", stroke_width=_UNIT // 2)


def _mine(pen: ImageDraw.ImageDraw, *, exploded: bool) -> None:
    if exploded:
        turns = np.linspace(0, 2 * np.pi, 16, endpoint=False)
        burst = (12 + 12j + np.tile([12, 7.5], 8) * np.exp(1j * (turns + np.pi / 8))).view(float)
        pen.polygon(_scaled(*burst), "#ffd24a")
    for spike in ((12, 4, 12, 20), (4, 12, 20, 12), (6.5, 6.5, 17.5, 17.5), (17.5, 6.5, 6.5, 17.5)):
        pen.line(_scaled(*spike), _INK, 2 * _UNIT)
    pen.ellipse(_scaled(6.3, 6.3, 17.7, 17.7), _INK)
    pen.ellipse(_scaled(8.7, 8.7, 11.5, 11.5), _OPEN)
