"""Checks of users' input. Each error names the value received and what would work."""

import operator
import reprlib
from collections.abc import Collection
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from ipymines.board._errors import MinesError

MAX_ARRAY_BYTES = 1 << 32
"""The most that one call may return as a stack of boards."""
MAX_SIDE = 10_000
_Text = TypeVar("_Text", bound=str)

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 60


def show(value: object) -> str:
    """Return a repr short enough for an error message."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, int) and value.bit_length() > 256:
        return f"a number of {value.bit_length():,} bits"
    return _brief.repr(value)


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    """Return `value` as an int from `low` to `high`. A whole float will do, but no bool."""
    if type(value) is int and low <= value <= high:  # as nearly all are, and every move asks
        return value
    try:
        number = None if isinstance(value, bool | np.bool_) else operator.index(value)
    except TypeError:
        number = int(value) if _is_whole_float(value) else None
    if number is None or not low <= number <= high:
        raise MinesError(
            f"{name} must be a whole number from {low:,} to {high:,}, not {show(value)}"
        )
    return number


def _is_whole_float(value: Any) -> bool:
    """Tell whether a float is whole, and small enough not to have been rounded to that."""
    is_float = isinstance(value, float | np.floating)
    return is_float and value.is_integer() and abs(value) < 2.0 ** (np.finfo(value).nmant + 1)


def switch(name: str, value: object) -> bool:
    """Return `value` as a bool. Merely truthy values, such as "no", are refused."""
    if not isinstance(value, bool | np.bool_):
        raise MinesError(f"{name} must be True or False, not {show(value)}")
    return bool(value)


def choice(name: str, value: object, options: Collection[_Text]) -> _Text:
    """Return `value`, which must be one of `options`."""
    if not isinstance(value, str) or value not in options:
        listed = ", ".join(map(repr, options))
        raise MinesError(f"{name} must be one of {listed}, not {show(value)}")
    return cast(_Text, str(value))


def cell_on(shape: tuple[int, int], row: object, col: object) -> tuple[int, int]:
    """Return the coordinates of a cell that lies on a board of this shape."""
    return whole_number("row", row, 0, shape[0] - 1), whole_number("col", col, 0, shape[1] - 1)


def cells_on(name: str, shape: tuple[int, int], value: Any) -> list[tuple[int, int]]:
    """Return the cells that a user gives as (row, col) pairs, or as a bool mask."""
    if isinstance(value, np.ndarray) and value.dtype == bool and value.shape == shape:
        value = np.argwhere(value).tolist()
    elif isinstance(value, tuple) and [type(each) for each in value] == [np.ndarray] * 2:
        raise MinesError(
            f"{name} is two arrays, which could be two cells or numpy.where's rows and columns; "
            "pass the mask itself, or a list of cells"
        )
    try:
        return [cell_on(shape, row, col) for row, col in value]
    except (TypeError, ValueError) as error:
        detail = f": {error}" if isinstance(error, MinesError) else f", not {show(value)}"
        raise MinesError(
            f"{name} must be a list of (row, col), or a bool mask of the shape {shape}{detail}"
        ) from None


def board_shape(rows: object, cols: object) -> tuple[int, int]:
    """Return a shape whose sides are within the limits."""
    return whole_number("rows", rows, 1, MAX_SIDE), whole_number("cols", cols, 1, MAX_SIDE)


def mine_total(name: str, value: object, shape: tuple[int, int]) -> int:
    """Return a number of mines that leaves a board of this shape a safe cell."""
    rows, cols = shape
    return whole_number(f"{name} on a {rows}×{cols} board", value, 0, rows * cols - 1)


def grid_of(name: str, value: Any, low: int, high: int, meaning: str) -> NDArray[np.int8]:
    """Return a fresh int8 copy of a 2-D array-like of whole numbers from `low` to `high`."""
    if isinstance(value, list | tuple) and value and isinstance(value[0], Collection):
        board_shape(len(value), _length(value[0]))  # before NumPy allocates for it
    if np.ma.is_masked(value):
        raise MinesError(f"{name} has masked cells; fill them in first")
    try:
        grid = np.asarray(value)
    except ValueError:
        raise MinesError(f"{name} must have rows of one length, not {show(value)}") from None
    if grid.ndim != 2:
        raise MinesError(f"{name} must be a 2-D grid, not {grid.ndim}-D: {show(value)}")
    board_shape(*grid.shape)
    if grid.dtype.kind not in "biufO":
        raise MinesError(f"{name} must hold {meaning}, not values like {show(grid[0, 0])}")
    if not (grid.dtype.kind in "biu" and low <= int(grid.min()) and int(grid.max()) <= high):
        _refuse_strays(name, grid, range(low, high + 1), meaning)
    return grid.astype(np.int8, order="C")


def _length(row: Collection[Any]) -> int:
    return row.size if isinstance(row, np.ndarray) else len(row)


def _refuse_strays(name: str, grid: NDArray[Any], allowed: range, meaning: str) -> None:
    for row, values in enumerate(grid):
        if grid.dtype.kind == "O":
            fits = np.array(
                [isinstance(v, int | float | np.generic) and v in allowed for v in values]
            )
        else:
            fits = np.isin(values, allowed)
        if not fits.all():
            col = int(fits.argmin())
            raise MinesError(
                f"{name} must hold {meaning}, not {show(values[col])} at row {row}, col {col}"
            )


def overlay_of(name: str, value: Any, shape: tuple[int, int]) -> "np.ma.MaskedArray[Any, Any]":
    """Return a user's array-like of a value for each cell, without copying it."""
    try:
        values = np.ma.asarray(value)
    except (TypeError, ValueError):
        raise MinesError(f"{name} must have rows of one length, not {show(value)}") from None
    if values.shape != shape:
        found = f"the shape {values.shape}" if values.ndim else show(value)
        raise MinesError(f"{name} must be an array of the board's shape, {shape}, not {found}")
    if values.dtype.kind not in "biuf":
        raise MinesError(
            f"{name} must hold floats, integers or bools, not {values.dtype} values like "
            f"{show(values.data[0, 0])}; NaN leaves a cell clear"
        )
    return values
