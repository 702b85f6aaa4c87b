"""Runs a student's function under `sys.settrace`, and stops it if it will not stop by itself."""

import functools
import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from time import perf_counter
from types import CodeType, FrameType
from typing import Any, NamedTuple, NoReturn, Protocol

from ipymines.teach.tracer._code import (
    Function,
    code_of,
    is_expression,
    is_library,
    jumps_to_self,
    reads_dice_or_clock,
)
from ipymines.teach.tracer._endless import Repetition, outside_data
from ipymines.teach.tracer._surroundings import (
    Printed,
    Quiet,
    interrupts_passed_to,
    memory_in_use,
    ticking,
)

# Recursion through C, as in any(...), uses the real stack, and much deeper could kill the kernel.
MAX_DEPTH = 3000
thread_time = getattr(time, "thread_time", time.process_time)  # Pyodide has one thread
_MAX_GROWTH = 300_000_000
_COMPARE_EVERY = 100  # calls of depth
_CHECK_EVERY = 0.02
_TICK_SECONDS = 0.1
_LONGEST_WAIT = 5.0
# In a notebook, `exit()` would shut the kernel down.
_EXITS = {"Quitter.__call__", "ExitAutocall.__call__", "ZMQExitAutocall.__call__"}
# The recursion limit and the printing are the whole process's.
_ONE_AT_A_TIME = threading.RLock()


class Limits(NamedTuple):
    """How far a function may go. Counts decide, so that a busy machine changes nothing.

    `seconds` are of the processor, and are there for time spent in libraries, which have no lines.
    """

    lines: int
    depth: int
    seconds: float = 30.0


class Halt(Enum):
    """Why a function was stopped."""

    DEPTH = auto()
    LINES = auto()
    TIME = auto()
    MEMORY = auto()
    WAITING = auto()
    INPUT = auto()


class Listener(Protocol):
    """Hears of each event in a student's function."""

    def enter(self, frame: FrameType, call: int | None) -> int:
        """Take note of a new call, or of a generator's going on, and return the call's number."""

    def event(self, frame: FrameType, call: int, event: str, value: Any) -> None:
        """Take note of a "line", a "return" or an "exception"."""


class _Stop(BaseException):
    """Unwinds a student's function."""


class _FrameTracer:
    """The trace function of one frame.

    When a trace function raises, Python turns tracing off and drops the frame's reference to it.
    A bare `except:` could then swallow the exception and run on for ever. But that reference is
    the only one, so `__del__` runs at once and turns tracing back on. The first line of the
    handler then raises again, outside its own `try`.
    """

    __slots__ = ("call", "guard")

    def __init__(self, guard: "Guard", call: int | None = None) -> None:
        self.guard = guard
        self.call = call

    def __call__(self, frame: FrameType, event: str, value: Any) -> Any:
        guard = self.guard
        if not guard.running:  # a generator that outlived its run
            return
        if event == "opcode":
            if frame.f_lasti not in jumps_to_self(frame.f_code):
                return
            event = "line"
        if guard.error is None:
            try:
                guard.on_event(frame, self.call, event, value)
            except BaseException as error:  # noqa: BLE001 - an interrupt, or a stack that is full
                guard.fail(error, frame)
        guard.ticks_unheard = 0
        if guard.error is not None and event == "line":
            del self  # or the traceback would keep this object alive
            raise _Stop

    def dropped(self) -> None:
        """Stand as `__del__` while a function runs."""
        try:  # noqa: SIM105 - with the stack full there is no room for `suppress`
            self.guard.rearm()
        except (RecursionError, _Stop):
            pass


@contextmanager
def _rearming() -> Iterator[None]:
    """Give tracers their `__del__`. At other times it could only swallow an interrupt."""
    is_outermost = not hasattr(_FrameTracer, "__del__")
    _FrameTracer.__del__ = _FrameTracer.dropped  # type: ignore[attr-defined]
    try:
        yield
    finally:
        if is_outermost:
            del _FrameTracer.__del__  # type: ignore[attr-defined]


class Guard:
    """One run of a function, and what was seen of it.

    It follows all code but that of Python and installed packages, and also that in `own_files`.
    With `any_call` it assumes nothing of the function, which otherwise is a fill.
    """

    def __init__(
        self,
        function: Function,
        limits: Limits,
        listener: Listener | None,
        own_files: Iterable[str] = (),
        *,
        any_call: bool = False,
    ) -> None:
        self.limits = limits
        self.running = self.finished = False
        self.error: BaseException | None = None
        self.halt: Halt | None = None
        self.place: tuple[CodeType, int] | None = None
        """The code and line at which the error came."""
        self.calls = self.max_depth = 0
        self.nesting = 0
        """The most calls of any one function that were active at once."""
        self.endless: str | None = None
        """For a run that was stopped in a loop, any evidence that it would never have ended."""
        self.outside_is_still = not any_call
        """Whether deep calls can be told apart by their arguments alone."""
        self._any_call, self._by_chance = any_call, False
        self._outside: object = None
        self.files: dict[str, bool] = {}
        """Each file whose code has been called, and whether it is followed."""
        self.printed = Printed()
        self._listener = listener
        code = code_of(function)
        self._function, self._own_files = function, {code and code.co_filename, *own_files}
        self._active: Counter[CodeType] = Counter()
        self._lines = self._frames = self._depth = 0
        self._thread = threading.get_ident()
        self._tracer = self._on_call
        self._deadline = self._next_check = 0.0
        self._interrupt: BaseException | None = None
        self._last_tick, self._idle_ticks, self.ticks_unheard = (0, 0.0), 0, 0
        self._repetition = Repetition(limits.lines, self._stack, growth=not any_call)
        self._memory = memory_in_use()

    def run(self, work: Callable[[], object]) -> None:
        """Call `work`. Whatever it raises ends up in `error`, except for an interrupt."""
        with (
            _ONE_AT_A_TIME,
            interrupts_passed_to(self._interrupted),
            _rearming(),
            Quiet(self.printed, self._refuse_input) as self._quiet,
        ):
            self._quiet.skip_sleeps_around(self._function)
            tracer, limit = sys.gettrace(), sys.getrecursionlimit()
            self._deadline = thread_time() + self.limits.seconds
            try:
                with ticking(_TICK_SECONDS, self._tick):
                    # Our own limit has to come first, with room above it for the tracer.
                    sys.setrecursionlimit(limit + 3 * self.limits.depth + 500)
                    next(self._call(work))
            finally:
                self.running = False
                sys.settrace(tracer)
                sys.setrecursionlimit(limit)
            del self._repetition, self._listener, self._outside  # which may hold much
        if self._interrupt or isinstance(self.error, KeyboardInterrupt):
            raise self._interrupt or KeyboardInterrupt

    def _interrupted(self, interrupt: BaseException) -> None:
        again, self._interrupt = self._interrupt and self.running, self._interrupt or interrupt
        self.fail(interrupt, None)
        if again:  # the function is blocked, and there may be no ticks
            raise _Stop

    def _call(self, work: Callable[[], object]) -> Iterator[None]:
        """Call `work` under the tracer, as the one step of a generator.

        A stop inside `except:` can leave that exception as the one being handled, and so as the
        context of every later error. A generator keeps this state to itself.
        """
        try:
            self.running = True
            sys.settrace(self._tracer)
            try:
                work()
                self.finished = self.error is None
            finally:
                self.running = False
                sys.settrace(None)
        except BaseException as error:  # noqa: BLE001 - `sys.exit()` is a crash like any other
            if self.error is None:
                self.error = error
                self.halt = Halt.DEPTH if isinstance(error, RecursionError) else None
            self._unwound(error)
        yield

    def _unwound(self, error: BaseException) -> None:
        """Note where an error came from, and let go of its frames' variables, which may be huge."""
        traceback.clear_frames(error.__traceback__)
        for frame, line in traceback.walk_tb(error.__traceback__):
            if self._is_students(frame.f_code):
                self.place = (frame.f_code, line) if error is self.error else self.place
                frame.f_trace = None  # whose `__del__` could swallow a later interrupt
                _ = frame.f_locals  # tracing has left a copy here, which reading it renews

    def fail(self, error: BaseException, frame: FrameType | None, halt: Halt | None = None) -> None:
        """End the run, at the student's next line. The first reason is the one that counts."""
        if self.error is not None:
            return
        self.error = error
        self.halt = Halt.DEPTH if isinstance(error, RecursionError) else halt
        while frame and not self._is_students(frame.f_code):
            frame = frame.f_back
        if frame:
            self.place = frame.f_code, frame.f_lineno or frame.f_code.co_firstlineno

    def rearm(self) -> None:
        """Turn tracing back on if Python has turned it off."""
        if not self.running or sys.gettrace() is self._tracer:
            return
        if threading.get_ident() != self._thread:
            return
        frame: FrameType | None = sys._getframe(2)
        # With no reason given, the real stack was too full to call the tracer.
        self.fail(RecursionError("maximum recursion depth exceeded"), frame)
        sys.settrace(self._tracer)
        while frame and frame.f_trace is None and frame.f_code is not Guard._call.__code__:
            if self._is_students(frame.f_code):
                frame.f_trace = _FrameTracer(self)
            frame = frame.f_back

    def _is_students(self, code: CodeType) -> bool:
        name = code.co_filename
        if name not in self.files:
            self.files[name] = name in self._own_files or not is_library(name)
        return self.files[name]

    def _stack(self, frame: FrameType | None) -> list[FrameType]:
        frames = []
        while frame and frame.f_code is not Guard._call.__code__:
            if self._is_students(frame.f_code):
                frames.append(frame)
            frame = frame.f_back
        return frames

    def _on_call(self, frame: FrameType, _event: str, _value: Any) -> Any:
        code = frame.f_code
        if not self._is_students(code):
            return self._on_library_call(frame)
        if jumps_to_self(code):
            frame.f_trace_opcodes = True
        resumed = frame.f_trace
        tracer = resumed if isinstance(resumed, _FrameTracer) else None
        if tracer is None or tracer.guard is not self:
            tracer = _FrameTracer(self)
        if self.error is not None:
            return tracer
        self._frames += 1
        if code not in self._active:
            self._active[code] = 0
            self._quiet.skip_sleeps_in(frame.f_globals, code)
            self._by_chance |= reads_dice_or_clock(code, frame.f_globals)
        if not is_expression(code):
            self.calls += tracer.call is None
            self._depth += 1
            self._active[code] += 1
            if self._any_call and self._depth > self.max_depth and not self._depth % _COMPARE_EVERY:
                before, self._outside = self._outside, outside_data(self._stack(frame))
                self.outside_is_still = before == self._outside and not self._by_chance
            self.max_depth = max(self.max_depth, self._depth)
            self.nesting = max(self.nesting, self._active[code])
            tracer.call = self._listener.enter(frame, tracer.call) if self._listener else 0
        if self._frames >= self.limits.depth or (self._frames % 8 == 0 and _c_stack_is_short()):
            text = f"maximum recursion depth exceeded: {self._frames:,} calls deep"
            self.fail(RecursionError(text), frame.f_back)
        return tracer

    def _on_library_call(self, frame: FrameType) -> Any:
        name = frame.f_code.co_qualname
        if name in _EXITS:
            self.fail(SystemExit(), frame)
        elif name == "Condition.wait" and _waits_on_a_queue(frame):
            text = "it waits on a queue.Queue that nothing will ever change"
            self.fail(TimeoutError(text), frame, Halt.WAITING)
        else:
            return None
        return _FrameTracer(self)

    def on_event(self, frame: FrameType, call: int | None, event: str, value: Any) -> None:
        """Count an event in a student's frame, and check the limits."""
        if self._listener and call is not None:
            self._listener.event(frame, call, event, value)
        if event == "line":
            self._lines += 1
            if self._lines > self.limits.lines:
                text = f"still running after {self.limits.lines:,} lines"
                self.fail(TimeoutError(text), frame, Halt.LINES)
            elif (
                self._lines >= self._repetition.next_look
                and not self._by_chance
                and (evidence := self._repetition.look(frame, self._lines))
            ):
                self.endless = evidence
                self.fail(TimeoutError("it goes round in a loop"), frame, Halt.LINES)
            if (now := perf_counter()) > self._next_check:
                self._next_check = now + _CHECK_EVERY
                self._check_resources(frame)
        elif event == "return":
            self._frames -= 1
            if call is not None:
                self._depth -= 1
                self._active[frame.f_code] -= 1
        elif event == "exception" and isinstance(value[1], KeyboardInterrupt):
            self.fail(value[1], frame)  # before a bare `except:` swallows it

    def _check_resources(self, frame: FrameType) -> None:
        if thread_time() > self._deadline:
            text = f"still running after {self.limits.seconds:g} seconds of work"
            self.fail(TimeoutError(text), frame, Halt.TIME)
        elif memory_in_use() - self._memory > _MAX_GROWTH:
            self.fail(MemoryError("it keeps taking more memory"), frame, Halt.MEMORY)

    def _tick(self) -> None:
        if not self.running:
            return
        if self.error is not None:
            # A tick may land in a bystander, such as a callback of the garbage collector. The
            # tracer does the stopping, and only a call that is really blocked hears a second.
            self.ticks_unheard += 1
            self.rearm()
            if self.ticks_unheard > 1:
                raise _Stop
            return
        # Ticks that a busy machine holds up arrive as one, so their count is a fair measure.
        (lines, worked), self._last_tick = self._last_tick, (self._lines, thread_time())
        idle = self._lines == lines and self._last_tick[1] - worked < _TICK_SECONDS / 50
        self._idle_ticks = (self._idle_ticks + 1) * idle
        if self._idle_ticks * _TICK_SECONDS >= (wait := min(self.limits.seconds, _LONGEST_WAIT)):
            text = f"still waiting at one line after {wait:g} seconds"
            self.fail(TimeoutError(text), sys._getframe(), Halt.TIME)
        self._check_resources(sys._getframe())

    def _refuse_input(self) -> NoReturn:
        self.fail(RuntimeError("input() would wait for typing"), sys._getframe(), Halt.INPUT)
        raise _Stop


def _waits_on_a_queue(frame: FrameType) -> bool:
    caller = frame.f_back
    in_queue = caller is not None and caller.f_code.co_qualname.startswith("Queue.")
    return in_queue and frame.f_locals.get("timeout") is None


_NESTED = [functools.reduce(lambda inner, _: [inner], range(120), list[Any]()) for _ in range(2)]


def _c_stack_is_short() -> bool:
    """Tell whether recursion through C is near its own limit, at which no tracer can be called."""
    try:
        return _NESTED[0] != _NESTED[1]
    except RecursionError:
        return True
