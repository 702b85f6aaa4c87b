"""A log of every call, line and return in a student's function, and of each cell as it opens."""

import inspect
from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from types import CodeType, FrameType
from typing import Any

from ipymines.board import Spot
from ipymines.teach.tracer._values import SMALL, Note, brief, note_of
from ipymines.teach.tracer._worklists import KINDS, Worklists

MAX_STEPS = 200_000
Variables = tuple[tuple[str, Note], ...]


class Event(IntEnum):
    """What happens at a step. `js/trace/recording.ts` has the same numbers."""

    CALL = 0
    LINE = 1
    RETURN = 2
    YIELD = 3
    RESUME = 4
    RAISE = 5


_LINE = Event.LINE


@dataclass(slots=True)
class CallLog:
    """One call. A generator is one call, however often it is resumed."""

    function: int
    parent: int
    depth: int
    label: str
    first: int
    last: int


@dataclass
class Log:
    """The steps, column by column. A line's step shows the state once that line has run."""

    codes: list[CodeType] = field(default_factory=list)
    calls: list[CallLog] = field(default_factory=list)
    events: "array[int]" = field(default_factory=lambda: array("b"))
    call_at: "array[int]" = field(default_factory=lambda: array("i"))
    line_at: "array[int]" = field(default_factory=lambda: array("i"))
    variables_at: list[Variables] = field(default_factory=list)
    remarks: dict[int, str] = field(default_factory=dict)
    """What was returned, yielded or raised at a step."""
    opened_at: dict[Spot, int] = field(default_factory=dict)
    complete: bool = True

    def __len__(self) -> int:
        return len(self.events)

    def cut(self, length: int) -> None:
        """Keep only the first steps."""
        del self.events[length:], self.call_at[length:], self.line_at[length:]
        del self.variables_at[length:]
        self.calls = [call for call in self.calls if call.first < length]
        for call in self.calls:
            call.last = min(call.last, length - 1)
        self.opened_at = {cell: min(step, length - 1) for cell, step in self.opened_at.items()}


class Recorder:
    """Fills a log from a guard's events. Past `MAX_STEPS` it follows only the cells."""

    def __init__(self, fresh: Callable[[], Iterable[Spot]], given: Iterable[object]) -> None:
        """`fresh` gives the cells opened since it was last asked. `given` objects are not noted."""
        self.log = Log()
        self.worklists = Worklists()
        self.raised: tuple[BaseException, int] | None = None
        """The latest exception, and the step at which it began."""
        self._fresh = fresh
        self._functions: dict[CodeType, int] = {}
        self._given = set(map(id, given))
        self._line_in: int | None = None
        """The call of the last step, if that was a line."""
        self._stack: list[int] = []
        self._known: dict[Variables, Variables] = {}

    def enter(self, frame: FrameType, call: int | None) -> int:
        """Take note of a new call, or of a generator's going on, and return the call's number."""
        log = self.log
        if not self._has_room():
            return 0
        event = Event.CALL if call is None else Event.RESUME
        if call is None:
            code, call = frame.f_code, len(log.calls)
            if code not in self._functions:
                self._functions[code] = len(log.codes)
                log.codes.append(code)
            parent = self._stack[-1] if self._stack else -1
            depth = log.calls[parent].depth + 1 if self._stack else 1
            log.calls.append(
                CallLog(self._functions[code], parent, depth, _label(frame), len(log), len(log))
            )
        self._stack.append(call)
        self._step(event, frame, call)
        return call

    def event(self, frame: FrameType, call: int, event: str, value: Any) -> None:
        """Take note of a "line", a "return" or an "exception"."""
        log = self.log
        if not self._has_room():
            return
        if event == "line":
            self._step(_LINE, frame, call)
        elif event == "return":
            paused = frame.f_code.co_flags & inspect.CO_GENERATOR and value is not None
            if value is not None:
                log.remarks[len(log)] = brief(value)
            self._step(Event.YIELD if paused else Event.RETURN, frame, call)
            self._stack.pop()
            if not paused:
                self.worklists.leave(call, len(log))
        elif event == "exception" and not isinstance(value[1], StopIteration | GeneratorExit):
            if self.raised is None or self.raised[0] is not value[1]:
                self.raised = value[1], len(log)
            log.remarks[len(log)] = type(value[1]).__name__
            self._step(Event.RAISE, frame, call)

    def _has_room(self) -> bool:
        log, steps = self.log, len(self.log.events)
        for cell in self._fresh():
            log.opened_at[cell] = max(steps - 1, 0)
        log.complete = steps < MAX_STEPS
        return log.complete

    def _step(self, event: Event, frame: FrameType, call: int) -> None:
        log, step = self.log, len(self.log.events)
        noted: list[tuple[str, Note]] = []
        collections = []
        for variable in frame.f_locals.items():
            value = variable[1]
            if type(value) is int and -SMALL < value < SMALL:  # most are, and this runs every line
                noted.append(variable)
            elif id(value) not in self._given:
                if (note := note_of(value)) is not None:
                    noted.append((variable[0], note))
                if type(value) in KINDS:
                    collections.append(variable)
        notes = self._known.setdefault(key := tuple(noted), key)
        follows_line = self._line_in == call
        self._line_in = call if event is _LINE else None
        if follows_line:
            log.variables_at[-1] = notes
        if collections:
            self.worklists.look(log.calls[call].function, call, collections, step - follows_line)
        log.calls[call].last = step
        log.events.append(event)
        log.call_at.append(call)
        log.line_at.append(frame.f_lineno or frame.f_code.co_firstlineno)
        log.variables_at.append(notes)


def parameters_of(code: CodeType) -> tuple[str, ...]:
    """Return the names of a function's parameters."""
    starred = bool(code.co_flags & inspect.CO_VARARGS)
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]


def _label(frame: FrameType) -> str:
    """Write a call with its simple arguments. Grids and other objects become an ellipsis."""
    live = frame.f_locals
    parts: list[str] = []
    for name in parameters_of(frame.f_code):
        value = live.get(name)
        simple = note_of(value) is not None or value is None or type(value) in (str, float)
        part = f"{name}={brief(value)}" if simple else "…"
        if simple or parts[-1:] != [part]:
            parts.append(part)
    return f"{frame.f_code.co_name}({', '.join(parts)})"
