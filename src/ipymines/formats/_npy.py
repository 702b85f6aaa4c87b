"""NumPy's `.npy`. Only the header is parsed, so nothing is ever unpickled."""

import io
import warnings
from typing import Any

import numpy as np
from numpy.lib import format as npy

from ipymines.board import Board, MinesError, board_shape, grid_of, show
from ipymines.formats._cells import MINE, board_of

MAGIC = b"\x93NUMPY"
_HEADERS = {(1, 0): npy.read_array_header_1_0, (2, 0): npy.read_array_header_2_0}
_MAX_HEADER = 16_384


def read(data: bytes) -> Board:
    """Return the board in an array of bools, of 0 and 1, or of -1 and counts."""
    start = io.BytesIO(data[:_MAX_HEADER])
    shape, fortran_order, dtype = _header(start)
    if len(shape) != 2:
        raise MinesError(f"its array has the shape {show(shape)}; save one 2-D board")
    rows, cols = board_shape(*shape)
    if dtype.kind not in "biuf":
        raise MinesError(f"its array holds {show(str(dtype))}; save bools or numbers")
    size, wanted = len(data) - start.tell(), rows * cols * dtype.itemsize
    if size != wanted:
        raise MinesError(
            f"it is damaged or cut short: its array takes {wanted:,} bytes, and it has {size:,}"
        )
    # A damaged bool can be any byte, which NumPy would pass on as it is.
    cells = np.frombuffer(data, np.uint8 if dtype.kind == "b" else dtype, offset=start.tell())
    cells = cells.reshape((rows, cols), order="F" if fortran_order else "C")
    grid = grid_of("its array", cells, -1, 8, "1 and 0, or -1 for a mine and counts")
    grid[grid == -1] = MINE
    return board_of(grid.view(np.uint8), lambda row, col: f"row {row}, col {col}")


def _header(file: io.BytesIO) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _HEADERS[npy.read_magic(file)](file)
    except Exception as error:  # a header is Python source, and fails in all the parser's ways
        raise MinesError("it does not start with the header that numpy.save writes") from error


def write(board: Board) -> bytes:
    """Return the mines as a bool array."""
    file = io.BytesIO()
    np.save(file, board.mines, allow_pickle=False)
    return file.getvalue()
