"""The tiles of a still picture, drawn with Pillow."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from ipymines.board._cell import Cell
from ipymines.board._palette import palette

# Below this a digit is unreadable, so a cell is just its average colour.
_MIN_DRAWN_PIXELS = 8
# Tiles are designed on a 24-unit square, and drawn large so that shrinking smooths their edges.
_UNIT = 8
_COLOURS = palette()


@cache
def tile(code: int, size: int) -> NDArray[np.uint8]:
    """Return the RGB image of a cell that shows this code."""
    drawn = size if size >= _MIN_DRAWN_PIXELS else 1
    image = _tile(code).resize((drawn, drawn), Image.Resampling.BOX)
    return np.asarray(image.resize((size, size)))


def _scaled(*units: float) -> list[float]:
    return [unit * _UNIT for unit in units]


def _tile(code: int) -> Image.Image:
    image = Image.new("RGB", (24 * _UNIT, 24 * _UNIT), _COLOURS["grid"])
    pen = ImageDraw.Draw(image)
    if code in (Cell.HIDDEN, Cell.FLAG, Cell.QUESTION):
        pen.rounded_rectangle(_scaled(0.8, 0.8, 23.2, 23.2), 4 * _UNIT, _COLOURS["tileEdge"])
        pen.rounded_rectangle(_scaled(0.8, 0.8, 23.2, 21.6), 4 * _UNIT, _COLOURS["tileBottom"])
    else:
        pen.rectangle(
            _scaled(0.4, 0.4, 23.6, 23.6),
            _COLOURS["blast"] if code == Cell.EXPLODED else _COLOURS["open"],
        )
    if code > 0:
        _write(pen, str(code), _COLOURS["digits"][code - 1])
    elif code == Cell.QUESTION:
        _write(pen, "?", _COLOURS["ink"])
    elif code in (Cell.FLAG, Cell.WRONG_FLAG):
        pen.polygon(
            _scaled(9, 4.5, 18.5, 8.7, 9, 13),
            _COLOURS["flag"] if code == Cell.FLAG else _COLOURS["tileEdge"],
        )
        pen.rectangle(_scaled(7.6, 4.5, 9.2, 18), _COLOURS["ink"])
        pen.rounded_rectangle(_scaled(5.5, 16.8, 13, 18.8), _UNIT, _COLOURS["ink"])
    elif code in (Cell.MINE, Cell.EXPLODED):
        _mine(pen, exploded=code == Cell.EXPLODED)
    if code == Cell.WRONG_FLAG:
        pen.line(_scaled(5, 5, 19, 19), _COLOURS["flag"], 2 * _UNIT)
        pen.line(_scaled(19, 5, 5, 19), _COLOURS["flag"], 2 * _UNIT)
    return image


def _write(pen: ImageDraw.ImageDraw, sign: str, colour: str) -> None:
    font = ImageFont.load_default(16 * _UNIT)
    pen.text((12 * _UNIT, 12 * _UNIT), sign, colour, font, anchor="mm", stroke_width=_UNIT // 2)


def _mine(pen: ImageDraw.ImageDraw, *, exploded: bool) -> None:
    if exploded:
        turns = np.linspace(0, 2 * np.pi, 16, endpoint=False)
        burst = (12 + 12j + np.tile([12, 7.5], 8) * np.exp(1j * (turns + np.pi / 8))).view(float)
        pen.polygon(_scaled(*burst), _COLOURS["blaze"])
    for spike in ((12, 4, 12, 20), (4, 12, 20, 12), (6.5, 6.5, 17.5, 17.5), (17.5, 6.5, 6.5, 17.5)):
        pen.line(_scaled(*spike), _COLOURS["ink"], 2 * _UNIT)
    pen.ellipse(_scaled(6.3, 6.3, 17.7, 17.7), _COLOURS["ink"])
    pen.ellipse(_scaled(8.7, 8.7, 11.5, 11.5), _COLOURS["open"])
