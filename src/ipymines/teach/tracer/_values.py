"""Cheap notes of a student's variables. Nothing here runs their code or keeps their data alive."""

from collections import deque
from types import FunctionType, NoneType
from typing import Any

import numpy as np

# Coordinates travel to the browser as int16.
SMALL = 2**15
Note = int | bool | tuple[int, ...] | None
_COORDINATE_ATTRIBUTES = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"))
_CONTAINERS = (list, tuple, set, frozenset, dict, deque)
_PLAIN = {set, frozenset, dict, deque, str, float, range, NoneType, FunctionType}


def is_whole(value: object) -> bool:
    """Tell whether a value is an integer that could be a coordinate."""
    whole = type(value) is int or isinstance(value, np.integer)
    return whole and -SMALL < value < SMALL  # type: ignore[operator]


def note_of(value: Any) -> Note:
    """Return a small whole number, a bool, or the numbers of a cell; for anything else None."""
    kind = type(value)
    if kind is int:
        return value if -SMALL < value < SMALL else None
    if kind is bool:
        return bool(value)
    if kind in _PLAIN or (kind is list and len(value) != 2):
        return None
    if kind is list or isinstance(value, tuple):
        is_cell = 2 <= len(value) <= 4 and all(map(is_whole, value))
        return tuple(map(int, value)) if is_cell else None
    if isinstance(value, np.integer):
        return note_of(int(value))
    if kind.__dictoffset__ or hasattr(kind, "__slots__"):
        for names in _COORDINATE_ATTRIBUTES:
            pair = tuple(_stored(value, name) for name in names)
            if all(map(is_whole, pair)):
                return tuple(map(int, pair))
    return None


def _stored(value: object, name: str) -> Any:
    if isinstance(getattr(type(value), name, None), property):
        return None
    try:
        return object.__getattribute__(value, name)
    except AttributeError:
        return None


def brief(value: Any) -> str:
    """Describe a value in a few characters."""
    if (note := note_of(value)) is not None:
        return str(note)
    if value is None or type(value) is float or (type(value) is str and len(value) < 16):
        return repr(value)
    name = type(value).__name__
    return f"a {name} of {len(value)}" if type(value) in _CONTAINERS else f"a {name}"
