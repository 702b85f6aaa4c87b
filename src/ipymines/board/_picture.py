"""A still picture of a view, for notebooks that are exported or have no widget."""

import io
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ipymines.board._grid import Grid

_MAX_PIXELS = 1000
_CELL_PIXELS = 28


def png(shape: tuple[int, int], sample: Callable[[int], Grid]) -> bytes:
    """Draw a view. `sample(step)` gives every `step`-th row and column of it."""
    from PIL import Image

    view = sample(-(-max(shape) // _MAX_PIXELS))
    image = pixels(view, min(_CELL_PIXELS, _MAX_PIXELS // max(view.shape)))
    file = io.BytesIO()
    Image.fromarray(image).save(file, format="PNG")
    return file.getvalue()


def pixels(view: Grid, size: int) -> NDArray[np.uint8]:
    """Return a view as an RGB image with `size` pixels to a cell's side."""
    from ipymines.board._tiles import tile

    codes, places = np.unique(view, return_inverse=True)
    tiles = np.stack([tile(code, size) for code in codes.tolist()])[places.reshape(view.shape)]
    return tiles.transpose(0, 2, 1, 3, 4).reshape(len(view) * size, -1, 3)
