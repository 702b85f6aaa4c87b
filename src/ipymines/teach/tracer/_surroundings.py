"""What is changed in the interpreter while a student's function runs, and put back afterwards."""

import builtins
import io
import random
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TextIO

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


@contextmanager
def quiet(printed: Printed, asked_for_input: Callable[[], None]) -> Iterator[None]:
    """Keep prints, skip sleeps and breakpoints, refuse `input`, and make `random` repeatable."""
    thread = threading.get_ident()

    def instead(real: Callable[..., Any], stand_in: Callable[[], None]) -> Callable[..., Any]:
        return lambda *a, **k: stand_in() if threading.get_ident() == thread else real(*a, **k)

    changes = [
        (sys, "stdout", printed),
        (sys, "stderr", printed),
        (sys, "breakpointhook", instead(sys.breakpointhook, lambda: None)),
        (time, "sleep", instead(time.sleep, lambda: None)),
        (builtins, "input", instead(builtins.input, asked_for_input)),
    ]
    with ExitStack() as undo:
        for module, name, value in changes:
            undo.callback(setattr, module, name, getattr(module, name))
            setattr(module, name, value)
        undo.callback(random.setstate, random.getstate())
        random.seed(0)
        yield


@contextmanager
def alarm(seconds: float, ring: Callable[[], None]) -> Iterator[None]:
    """Call `ring` again and again after a time, even inside a blocked system call.

    Only the main thread gets signals, and Windows has no such timer; there this does nothing.
    """
    usable = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    if not usable or signal.getsignal(signal.SIGALRM) is None:
        yield
        return
    began = time.monotonic()
    handler = signal.signal(signal.SIGALRM, lambda *_: ring())
    delay, interval = signal.setitimer(signal.ITIMER_REAL, seconds, 0.2)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        if delay:
            left = max(delay - (time.monotonic() - began), 1e-3)
            signal.setitimer(signal.ITIMER_REAL, left, interval)


def peak_memory() -> int:
    """Return the most bytes that this process has held, or 0 where that is not known."""
    if sys.platform == "win32":
        return 0
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024
