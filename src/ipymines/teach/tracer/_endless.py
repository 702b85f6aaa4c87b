"""Evidence that a long run will never end. Without it, a run is only slow."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

from ipymines.teach.tracer._code import globals_in, while_heads
from ipymines.teach.tracer._values import SCALARS, Copier, NotCopiedError

_MOST_ITEMS = 1_000_000
_LINES_TO_FIND_A_LOOP = 5000
_COMPARISONS = 8
SAME = "It came back to the same line with all its data unchanged"
GROWING = "Its data only grows, with repeats of what it already holds"


@dataclass
class _Moment:
    """Where a run was, and all the data that it could reach."""

    offset: int
    numbers: dict[str, Any]
    """The simple variables of the running call, which are quick to compare."""
    state: Hashable
    comparisons: int = _COMPARISONS


class Repetition:
    """Compares a run with itself at a quarter of its length, at a few lengths up to its limit.

    An equal state counts only at the head of a `while`, since a `for` keeps its place out of sight.
    Growth counts only where `growth` says so: a fill's list has no length at which it is done.
    """

    def __init__(
        self, limit: int, stack: Callable[[FrameType], list[FrameType]], *, growth: bool
    ) -> None:
        self._growth = growth
        self.next_look = self._begun = max(limit // 64, 1)
        """The count of lines at which `look` is to be called."""
        self._stack = stack
        self._then: _Moment | None = None

    def look(self, frame: FrameType, lines: int) -> str | None:
        """Return any evidence, as a sentence."""
        if lines >= 4 * self._begun:
            self._begun, self._then = lines, None
        then = self._then
        with suppress(NotCopiedError, RecursionError):
            if lines < 3 * self._begun:
                at_head = frame.f_lasti in while_heads(frame.f_code)
                if at_head or lines > self._begun + min(_LINES_TO_FIND_A_LOOP, self._begun):
                    self.next_look = 3 * self._begun
                    self._then = _Moment(frame.f_lasti, _numbers(frame), self._state(frame))
            elif (
                then
                and then.offset == frame.f_lasti
                and then.comparisons
                and then.numbers == _numbers(frame)
            ):
                then.comparisons -= 1
                if (now := self._state(frame)) == then.state:
                    return SAME if frame.f_lasti in while_heads(frame.f_code) else None
                return GROWING if self._growth and _has_nothing_new(then.state, now) else None
        return None

    def _state(self, frame: FrameType) -> Hashable:
        copier, calls = Copier(_MOST_ITEMS), []
        for each in self._stack(frame):
            outside = {name: each.f_globals.get(name) for name in globals_in(each.f_code)}
            # A comprehension's iterator is the variable ".0".
            variables = {**outside, **each.f_locals, ".0": None}
            copies = ((name, copier.copy(value)) for name, value in variables.items())
            calls.append((id(each.f_code), each.f_lasti, *copies))
        return len(calls), tuple(calls)  # so that a deeper stack is no list that has grown


def outside_data(frames: list[FrameType]) -> Hashable:
    """Return a copy of the global and enclosing variables that some calls use."""
    used: dict[tuple[CodeType, str], Any] = {}
    for frame in frames:
        code = frame.f_code
        used |= {(code, name): frame.f_globals.get(name) for name in globals_in(code)}
        used |= {(code, name): frame.f_locals.get(name) for name in code.co_freevars}
    try:
        copier = Copier(_MOST_ITEMS // 10)
        return frozenset((key, copier.copy(value)) for key, value in used.items())
    except (NotCopiedError, RecursionError):
        return object()  # which equals nothing


def _numbers(frame: FrameType) -> dict[str, Any]:
    return {name: value for name, value in frame.f_locals.items() if type(value) in SCALARS}


def _has_nothing_new(then: Hashable, now: Hashable) -> bool:
    if not (type(then) is tuple and type(now) is tuple):
        return then == now
    if len(now) == len(then):
        return all(map(_has_nothing_new, then, now))
    return len(now) > len(then) and set(now) <= set(then)
