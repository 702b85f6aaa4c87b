"""Notes and copies of a student's data. Nothing here calls their methods or changes the data."""

import queue
from collections import deque
from collections.abc import Hashable
from enum import Enum
from functools import cache, partial
from numbers import Number
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType, NoneType
from typing import Any, cast

import numpy as np

# No grid has a longer side.
SMALL = 2**15
Note = int | bool | tuple[int, ...] | None
_COORDINATE_ATTRIBUTES = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"))
CONTAINERS = list, tuple, set, frozenset, dict, deque
SCALARS = frozenset({int, bool, float, complex, str, NoneType})
NOT_DATA = FunctionType, BuiltinFunctionType, MethodType, ModuleType, type, partial, type(cache(id))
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


def attributes_of(value: object) -> dict[str, Any]:
    """Return what an object stores, in its `__dict__` or its slots."""
    slots = (name for kind in type(value).__mro__ for name in vars(kind).get("__slots__", ()))
    stored = {name: _stored(value, name) for name in slots if not name.startswith("__")}
    return stored | dict(_stored(value, "__dict__") or {})


class NotCopiedError(Exception):
    """Some data is too large to copy, or holds more than can be seen, as an iterator does."""


class Copier:
    """Makes hashable copies that are equal when the data is. `known` has stand-ins, by `id`."""

    def __init__(self, most_items: int, known: dict[int, Hashable] | None = None) -> None:
        self._left, self._known = most_items, known or {}

    def copy(self, value: Any) -> Hashable:
        """Return a copy, with tuples for lists, or raise `NotCopiedError`."""
        kind = type(value)
        if kind in SCALARS or (kind is tuple and SCALARS.issuperset(map(type, value))):
            return cast(Hashable, value)
        if id(value) not in self._known:
            self._known[id(value)] = ...  # for data that holds itself
            self._known[id(value)] = self._fresh_copy(value)
        return self._known[id(value)]

    def _fresh_copy(self, value: Any) -> Hashable:
        if isinstance(value, (*NOT_DATA, Enum, Number, np.generic, range, str, bytes)):
            return cast(Hashable, value)
        value = value.queue if isinstance(value, queue.Queue) else value
        if not isinstance(value, (*CONTAINERS, np.ndarray)):
            if not (stored := attributes_of(value)):
                raise NotCopiedError
            value = stored
        self._left -= 1 + (value.size if isinstance(value, np.ndarray) else len(value))
        if self._left < 0:
            raise NotCopiedError
        if isinstance(value, np.ndarray):
            return value.shape, value.tobytes()
        if isinstance(value, dict):
            return tuple(zip(map(self.copy, value), map(self.copy, value.values()), strict=True))
        return (frozenset if isinstance(value, set | frozenset) else tuple)(map(self.copy, value))
