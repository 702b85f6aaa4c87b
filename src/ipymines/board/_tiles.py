"""The tiles of a still picture, as shapes on a square of 24 units."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from ipymines.board._cell import Cell
from ipymines.board._palette import palette

SIDE = 24
_COLOURS = palette()


class Shape(NamedTuple):
    """`points` are x and y in turn. `size` is a box's radius, a line's width or a sign's height."""

    kind: Literal["box", "polygon", "line", "sign"]
    points: Sequence[float]
    colour: str
    size: float = 0
    sign: str = ""


def shapes_of(code: int) -> Iterator[Shape]:
    """Yield the shapes of a cell that shows this code, lowest first."""
    ink, red = _COLOURS["ink"], _COLOURS["flag"]
    yield Shape("box", (0, 0, SIDE, SIDE), _COLOURS["grid"])
    if code in (Cell.HIDDEN, Cell.FLAG, Cell.QUESTION):
        yield Shape("box", (0.8, 0.8, 23.2, 23.2), _COLOURS["tileEdge"], 4)
        yield Shape("box", (0.8, 0.8, 23.2, 21.6), _COLOURS["tileBottom"], 4)
    else:
        ground = _COLOURS["blast" if code == Cell.EXPLODED else "open"]
        yield Shape("box", (0.4, 0.4, 23.6, 23.6), ground)
    if code > 0:
        yield Shape("sign", (12, 12), _COLOURS["digits"][code - 1], 16, str(code))
    elif code == Cell.QUESTION:
        yield Shape("sign", (12, 12), ink, 16, "?")
    elif code in (Cell.FLAG, Cell.WRONG_FLAG):
        cloth = red if code == Cell.FLAG else _COLOURS["tileEdge"]
        yield Shape("polygon", (9, 4.5, 18.5, 8.7, 9, 13), cloth)
        yield Shape("box", (7.6, 4.5, 9.2, 18), ink)
        yield Shape("box", (5.5, 16.8, 13, 18.8), ink, 1)
    elif code in (Cell.MINE, Cell.EXPLODED):
        yield from _mine(exploded=code == Cell.EXPLODED)
    if code == Cell.WRONG_FLAG:
        yield Shape("line", (5, 5, 19, 19), red, 2)
        yield Shape("line", (19, 5, 5, 19), red, 2)


def _mine(*, exploded: bool) -> Iterator[Shape]:
    if exploded:
        turns = np.linspace(0, 2 * np.pi, 16, endpoint=False)
        burst = (12 + 12j + np.tile([12, 7.5], 8) * np.exp(1j * (turns + np.pi / 8))).view(float)
        yield Shape("polygon", burst.round(2).tolist(), _COLOURS["blaze"])
    for spike in ((12, 4, 12, 20), (4, 12, 20, 12), (6.5, 6.5, 17.5, 17.5), (17.5, 6.5, 6.5, 17.5)):
        yield Shape("line", spike, _COLOURS["ink"], 2)
    yield Shape("box", (6.3, 6.3, 17.7, 17.7), _COLOURS["ink"], 5.7)
    yield Shape("box", (8.7, 8.7, 11.5, 11.5), _COLOURS["open"], 1.4)
