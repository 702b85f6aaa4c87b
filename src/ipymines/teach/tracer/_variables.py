"""What every variable shows at every step, kept as a list of changes."""

from dataclasses import dataclass, field
from itertools import islice
from operator import is_
from types import FrameType
from typing import Any

from ipymines.teach.tracer._code import globals_in, names_in
from ipymines.teach.tracer._text import MOST_ITEMS, describe
from ipymines.teach.tracer._values import CONTAINERS, NOT_DATA, SCALARS

OUTSIDE, OBJECT = -1, -2
"""The "calls" that own global variables and objects."""
# Objects are described again and again, until this much work has gone into it.
_EFFORT = 4_000_000
_UNFOLLOWED = "… (too long a run to follow)"
_NOTHING = object()
Shown = str | int | None
"""A text, the track of an object that has the text, or nothing."""


@dataclass(slots=True)
class _Object:
    """Something that can change while variables go on naming it."""

    value: Any
    track: int
    holders: int = 0
    items: list[Any] | None = None
    """Its first items, if none of them can change, and then its length."""
    length: int = 0


@dataclass(slots=True)
class _Scope:
    frame: FrameType | None
    values: dict[str, Any] = field(default_factory=dict)


class Variables:
    """A track for each variable and each object, so that all who share a list show it alike."""

    def __init__(self, drawn: set[int]) -> None:
        """Objects with the `drawn` ids are on show elsewhere, and are left out."""
        self.tracks: dict[tuple[int, object], int] = {}
        """The number of each call's variable, by name."""
        self.changes: list[tuple[int, int, Shown]] = []
        """Tracks, each with a step and what it shows from then on."""
        self._drawn = drawn
        self._latest: dict[int, Shown] = {}
        self._scopes = {OUTSIDE: _Scope(None)}
        self._globals: dict[str, dict[str, Any]] = {}
        self._objects: dict[int, _Object] = {}
        self._effort = 0

    def enter(self, frame: FrameType, call: int, step: int) -> None:
        """Begin to follow a call."""
        self._scopes[call] = _Scope(frame)
        self._read(call, frame.f_locals, step)
        for name in globals_in(frame.f_code):
            if name not in self._globals and not isinstance(frame.f_globals.get(name), NOT_DATA):
                self._globals[name] = frame.f_globals
        self._read_globals(step)

    def catch_up(self, call: int, step: int) -> None:
        """Note what has changed while a call was running."""
        if frame := self._scopes[call].frame:
            self._read(call, frame.f_locals, step)
            code = frame.f_code
            if code.co_freevars and {*names_in(code, "STORE_DEREF")} & {*code.co_freevars}:
                for other, scope in self._scopes.items():  # `nonlocal` changes theirs too
                    if scope.frame and self._effort <= _EFFORT:
                        self._effort += 5
                        self._read(other, scope.frame.f_locals, step)
        self._read_globals(step)
        if self._effort <= _EFFORT:
            for each in self._objects.values():
                self._look_at(each, step)
            for each in self._objects.values() if self._effort > _EFFORT else ():
                self._show(each.track, step, _UNFOLLOWED)

    def leave(self, call: int) -> None:
        """Let go of a call's data."""
        for value in self._scopes.pop(call).values.values():
            self._release(value)

    def close(self) -> None:
        """Let go of all data."""
        self._scopes, self._objects, self._globals = {}, {}, {}

    def _read_globals(self, step: int) -> None:
        if self._globals:
            found = {name: scope[name] for name, scope in self._globals.items() if name in scope}
            self._read(OUTSIDE, found, step)

    def _read(self, call: int, live: Any, step: int) -> None:
        known = self._scopes[call].values
        for name, value in live.items():
            if (old := known.get(name, _NOTHING)) is not value:
                known[name] = value
                self._show(self._track(call, name), step, self._hold(value, step))
                self._release(old)
        for name in known.keys() - live.keys() if len(known) != len(live) else ():
            self._release(known.pop(name))
            self._show(self._track(call, name), step, None)

    def _track(self, call: int, name: object) -> int:
        return self.tracks.setdefault((call, name), len(self.tracks))

    def _show(self, track: int, step: int, shown: Shown) -> None:
        if self._latest.get(track) != shown:
            self._latest[track] = shown
            self.changes.append((track, step, shown))

    def _hold(self, value: Any, step: int) -> Shown:
        if _is_fixed(value):
            return describe(value)
        if id(value) in self._drawn or isinstance(value, NOT_DATA):
            return None
        if self._effort > _EFFORT:
            return _UNFOLLOWED
        if id(value) not in self._objects:
            self._objects[id(value)] = _Object(value, self._track(OBJECT, len(self.tracks)))
            self._look_at(self._objects[id(value)], step)
        self._objects[id(value)].holders += 1
        return self._objects[id(value)].track

    def _release(self, value: Any) -> None:
        if held := self._objects.get(id(value)):
            held.holders -= 1
            if not held.holders:
                del self._objects[id(value)]

    def _look_at(self, held: _Object, step: int) -> None:
        value, items = held.value, None
        if type(value) in CONTAINERS:
            items = list(islice(value, MOST_ITEMS))
            items += islice(value.values(), MOST_ITEMS) if type(value) is dict else ()
            self._effort += 2 + len(items) // 16
            if (
                held.items is not None
                and held.length == len(value)
                and all(map(is_, items, held.items))
            ):
                return
            held.length = len(value)
        held.items = items if items is not None and all(map(_is_fixed, items)) else None
        self._show(held.track, step, text := describe(value))
        self._effort += len(text)


def _is_fixed(value: Any) -> bool:
    kind = type(value)
    return kind in SCALARS or (kind is tuple and SCALARS.issuperset(map(type, value)))
