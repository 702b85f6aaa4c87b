"""Work for later, and slow work that is kept off the path of a click.

A `Scheduler` can only call something later. It runs on threads, on asyncio where there are no
threads, or by hand in tests. A `Worker` builds the rest on that.
"""

import _thread
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol, TypeVar

_Result = TypeVar("_Result")
Callback = Callable[[], object]


class Scheduler(Protocol):
    """A clock, and a way to be called when it has moved on."""

    def now(self) -> float:
        """Return the time in seconds."""

    def call_later(self, seconds: float, callback: Callback) -> Callback:
        """Have a function called, and return one that cancels this."""


class ThreadScheduler:
    """Makes each call on a thread of its own, which cannot keep the kernel from shutting down."""

    now = staticmethod(time.monotonic)

    def call_later(self, seconds: float, callback: Callback) -> Callback:
        """Start a thread that waits, and then calls."""
        wanted = threading.Lock()
        wanted.acquire()
        # An interrupt in the middle of `threading.Thread.start` can leave its locks held for good.
        _thread.start_new_thread(lambda: wanted.acquire(timeout=seconds) or callback(), ())
        return wanted.release


class AsyncioScheduler:
    """Makes its calls on the running event loop, as Pyodide must."""

    now = staticmethod(time.monotonic)

    def call_later(self, seconds: float, callback: Callback) -> Callback:
        """Ask the loop."""
        import asyncio

        return asyncio.get_event_loop().call_later(seconds, callback).cancel


class ManualScheduler:
    """Makes its calls only in `advance`, so that a test decides what happens when."""

    def __init__(self) -> None:
        self.time = 0.0
        self.calls: dict[object, tuple[float, Callback]] = {}

    def now(self) -> float:
        """Return the time that `advance` has reached."""
        return self.time

    def call_later(self, seconds: float, callback: Callback) -> Callback:
        """Note a call."""
        self.calls[key := object()] = self.time + seconds, callback
        return lambda: self.calls.pop(key, None)

    def step(self, until: float = float("inf")) -> bool:
        """Go on to the next call and make it. Return False if there is none by that time."""
        key = min(self.calls, key=lambda key: self.calls[key][0], default=None)
        if key is None or self.calls[key][0] > until:
            return False
        due, callback = self.calls.pop(key)
        self.time = max(self.time, due)
        callback()
        return True

    def advance(self, seconds: float) -> None:
        """Let time pass, and make each call as it falls due."""
        until = self.time + seconds
        while self.step(until):
            pass
        self.time = until


def default_scheduler() -> Scheduler:
    """Return the scheduler for this platform."""
    return AsyncioScheduler() if sys.platform == "emscripten" else ThreadScheduler()


class _Job(NamedTuple):
    work: Callable[[], Any]
    deliver: Callable[[Future[Any]], object]
    due: float


class Worker:
    """Runs one job at a time without the lock, and delivers only the latest one's outcome.

    Its methods are called with the lock held. So is each delivery, through `guard`.
    """

    def __init__(
        self,
        scheduler: Scheduler,
        lock: AbstractContextManager[object],
        guard: Callable[[Callback], object] = lambda deliver: deliver(),
    ) -> None:
        self._scheduler, self._lock, self._guard = scheduler, lock, guard
        self._job: _Job | None = None
        self._alarm: tuple[float, Callback] | None = None
        self._running_on: int | None = None
        self.last_took = 0.0
        """The seconds that the latest job ran for."""

    @property
    def busy(self) -> bool:
        """Whether an outcome is still to be delivered."""
        return self._job is not None

    @property
    def is_caller(self) -> bool:
        """Whether the code that asks is part of a job."""
        return self._running_on == threading.get_ident()

    def submit(
        self,
        work: Callable[[], _Result],
        deliver: Callable[[Future[_Result]], object],
        after: float = 0.0,
    ) -> None:
        """Have a job run after some seconds and its outcome delivered, instead of any earlier."""
        self._job = _Job(work, deliver, self._scheduler.now() + after)
        self._set_alarm()

    def cancel(self) -> None:
        """Deliver nothing. A job that has begun runs to its end unheard."""
        self._job = None
        self._set_alarm()

    def _set_alarm(self) -> None:
        job, alarm = self._job, self._alarm
        # One that rings early sets the next, which is cheaper than a new thread for every job.
        if alarm and (job is None or job.due < alarm[0]):
            self._alarm = None
            alarm[1]()
        if job and not self._alarm and self._running_on is None:
            wait = max(job.due - self._scheduler.now(), 0.0)
            self._alarm = job.due, self._scheduler.call_later(wait, self._ring)

    def _ring(self) -> None:
        with self._lock:
            job, self._alarm = self._job, None
            if (
                job is None
                or self._running_on is not None
                or job.due > self._scheduler.now() + 1e-6
            ):
                self._set_alarm()
                return
            self._running_on = threading.get_ident()
        outcome: Future[Any] = Future()
        began = self._scheduler.now()
        try:
            outcome.set_result(job.work())
        except Exception as error:  # noqa: BLE001 - the receiver deals with it
            outcome.set_exception(error)
        except BaseException as error:  # noqa: BLE001 - as from a user's function that calls exit
            outcome.set_exception(RuntimeError(f"{error!r} was raised"))
        with self._lock:
            self._running_on, self.last_took = None, self._scheduler.now() - began
            if job is self._job:
                self._job = None
                self._guard(lambda: job.deliver(outcome))
            self._set_alarm()
