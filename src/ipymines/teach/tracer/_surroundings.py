"""What is changed in the interpreter while a student's function runs, and put back afterwards."""

import builtins
import io
import random
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import CodeType, FrameType
from typing import Any, TextIO

from ipymines.teach.tracer._code import globals_in

MAX_PRINTED = 5000


class Printed(io.TextIOBase):
    """A stand-in for stdout that keeps the start of one thread's output, and passes on others'."""

    def __init__(self) -> None:
        self.text = ""
        self._thread = threading.get_ident()
        self._real: TextIO = sys.stdout

    def write(self, text: str) -> int:
        """Take text, as a file does."""
        if threading.get_ident() != self._thread:
            return self._real.write(text)
        if len(self.text) < MAX_PRINTED:
            self.text += text[: MAX_PRINTED - len(self.text)]
        return len(text)


class Quiet(ExitStack):
    """Keeps prints, skips sleeps and breakpoints, refuses `input`, and seeds `random`."""

    def __init__(self, printed: Printed, asked_for_input: Callable[[], None]) -> None:
        super().__init__()
        self._thread: int | None = threading.get_ident()
        self._sleep = time.sleep
        self._no_sleep = self._instead(time.sleep, lambda: None)
        self.callback(setattr, self, "_thread", None)  # a stand-in may be imported, and so live on
        self.callback(random.setstate, random.getstate())
        random.seed(0)
        for module, name, value in [
            (sys, "stdout", printed),
            (sys, "stderr", printed),
            (sys, "breakpointhook", self._instead(sys.breakpointhook, lambda: None)),
            (time, "sleep", self._no_sleep),
            (builtins, "input", self._instead(builtins.input, asked_for_input)),
        ]:
            self._replace(module, name, value)

    def _instead(self, real: Callable[..., Any], stand_in: Callable[[], None]) -> Any:
        return lambda *a, **k: (
            stand_in() if threading.get_ident() == self._thread else real(*a, **k)
        )

    def _replace(self, holder: object, name: str, value: object) -> None:
        self.callback(setattr, holder, name, getattr(holder, name))
        setattr(holder, name, value)

    def skip_sleeps_in(self, scope: dict[str, Any], code: CodeType) -> None:
        """Replace what `from time import sleep` has left among the globals that some code uses."""
        for name in globals_in(code):
            if scope.get(name) is self._sleep:
                self.callback(scope.__setitem__, name, self._sleep)
                scope[name] = self._no_sleep

    def skip_sleeps_around(self, function: object) -> None:
        """And among the variables of the functions that enclose one."""
        for cell in getattr(function, "__closure__", None) or ():
            with suppress(ValueError):  # it is empty
                if cell.cell_contents is self._sleep:
                    self._replace(cell, "cell_contents", self._no_sleep)


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


@contextmanager
def interrupts_passed_to(receiver: Callable[[BaseException], None]) -> Iterator[None]:
    """Hand over what signal handlers raise, such as KeyboardInterrupt, instead of raising it.

    It could otherwise land in the tracer, in a bare `except:`, or halfway through a clean-up.
    """
    numbers = signal.valid_signals() if _is_main_thread() else ()
    handlers = {int(n): handler for n in numbers if callable(handler := signal.getsignal(n))}
    is_open = True

    def wrapper(number: int, frame: FrameType | None) -> None:
        try:
            handlers[number](number, frame)
        except BaseException as error:
            if not is_open:
                raise
            receiver(error)

    try:
        for number in handlers:
            signal.signal(number, wrapper)
        yield
    finally:
        try:
            for number, handler in handlers.items():
                signal.signal(number, handler)
        finally:
            is_open = False


@contextmanager
def ticking(seconds: float, tick: Callable[[], None]) -> Iterator[None]:
    """Call `tick` again and again, even inside a blocked system call.

    Only the main thread gets signals, and Windows has no such timer; there this does nothing.
    """
    usable = hasattr(signal, "setitimer") and _is_main_thread()
    if not usable or signal.getsignal(signal.SIGALRM) is None:
        yield
        return
    began = time.monotonic()
    delay, interval = signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
    handler = signal.signal(signal.SIGALRM, lambda *_: tick())
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        if delay:
            left = max(delay - (time.monotonic() - began), 1e-3)
            signal.setitimer(signal.ITIMER_REAL, left, interval)


def memory_in_use() -> int:
    """Return the bytes that this process holds now, or 0 in a browser, which does not tell."""
    if sys.platform == "emscripten":
        return 0
    import psutil

    return psutil.Process().memory_info().rss
