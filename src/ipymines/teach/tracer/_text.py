"""A student's values as short text. Their own `__repr__` is never called: it may be the bug."""

import queue
from collections import deque
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np

from ipymines.teach.tracer._values import CONTAINERS, NOT_DATA, SCALARS, attributes_of

MOST_ITEMS = 60
_LONGEST = 600
_MOST_BITS = 600
_BRACKETS = {list: "[{}]", tuple: "({})", deque: "deque([{}])", frozenset: "frozenset({{{}}})"}


def describe(value: Any, depth: int = 3, most: int = MOST_ITEMS) -> str:
    """Write a value as Python would, with "…" for what is too deep or too long."""
    value = value.item() if isinstance(value, np.generic) else value
    kind = type(value)
    if kind is int and value.bit_length() > _MOST_BITS:
        return f"a number of {value.bit_length():,} bits"
    if kind is str:
        return repr(value) if len(value) <= MOST_ITEMS else f"{value[:MOST_ITEMS]!r}…"
    if kind in SCALARS or kind in (range, Fraction, Decimal):
        return repr(value)
    if isinstance(value, Enum):
        return f"{kind.__name__}.{value.name}"
    if isinstance(value, NOT_DATA):
        return str(getattr(value, "__name__", "a function"))
    if isinstance(value, np.ndarray):
        small = value.size <= most
        return (
            f"array({describe(value.tolist(), depth)})" if small else f"an array of {value.shape}"
        )
    if isinstance(value, queue.Queue):
        items = (describe(each, depth - 1, 12) for each in value.queue)
        return f"{kind.__name__}([{_joined(items, len(value.queue), most)}])"
    if isinstance(value, CONTAINERS) and not hasattr(kind, "_fields"):
        return _container(value, depth, most)
    stored = (
        dict(zip(kind._fields, value, strict=True))
        if isinstance(value, tuple)
        else attributes_of(value)
    )
    if not stored:
        return f"<{kind.__name__}>"
    parts = (f"{name}={describe(each, depth - 1, 8)}" for name, each in stored.items())
    return f"{kind.__name__}({_joined(parts, len(stored), 8) if depth > 1 else '…'})"


def _container(value: Any, depth: int, most: int) -> str:
    brackets = next((text for kind, text in _BRACKETS.items() if isinstance(value, kind)), "{{{}}}")
    if isinstance(value, set) and not value:
        return "set()"
    if isinstance(value, set | frozenset):
        if len(value) > most:  # any few of them would change for no reason
            return f"a set of {len(value):,}"
        if depth <= 0:
            return "{…}"
        # By length first, so that 10 follows 9.
        parts: Any = sorted(
            (describe(each, depth - 1, 12) for each in value), key=lambda text: (len(text), text)
        )
    elif isinstance(value, dict):
        parts = (
            f"{describe(k, depth - 1, 12)}: {describe(v, depth - 1, 12)}" for k, v in value.items()
        )
    else:
        parts = (describe(each, depth - 1, 12) for each in value)
    text = _joined(parts, len(value), most) if depth > 0 or not value else "…"
    return brackets.format(text + "," * (isinstance(value, tuple) and len(value) == 1))


def _joined(parts: Any, count: int, most: int) -> str:
    shown, length = [], 0
    for part in islice(parts, most):
        shown.append(part)
        if (length := length + len(part) + 2) > _LONGEST:
            break
    return ", ".join([*shown, *[f"… {count - len(shown):,} more"] * (count > len(shown))])
