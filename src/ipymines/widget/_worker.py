"""Slow work, kept off the path of a click."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Generic, TypeVar

_Result = TypeVar("_Result")
THREAD_NAME = "ipymines"
_MAX_HEAD_START = 0.03


def spawn(work: Callable[[], None]) -> threading.Thread:
    """Start a thread that cannot keep the kernel from shutting down."""
    thread = threading.Thread(target=work, name=THREAD_NAME, daemon=True)
    thread.start()
    return thread


class Worker(Generic[_Result]):
    """Runs one job at a time without the lock, and delivers only the latest one's outcome.

    Its methods are called with the lock held, and so is `deliver`. The thread lasts only while
    there is work.
    """

    def __init__(
        self, lock: AbstractContextManager[object], deliver: Callable[[_Result | Exception], None]
    ) -> None:
        self._lock = lock
        self._deliver = deliver
        self._wanted: Callable[[], _Result] | None = None
        self._requests = 0
        self._last_took = 0.0
        self._thread: threading.Thread | None = None

    @property
    def busy(self) -> bool:
        """Whether an outcome is still to be delivered."""
        return self._wanted is not None

    @property
    def is_caller(self) -> bool:
        """Whether the code that asks is part of a job."""
        return self._thread is threading.current_thread()

    def submit(self, job: Callable[[], _Result]) -> None:
        """Have this job's result or error delivered, instead of any earlier one's."""
        self._wanted = job
        self._requests += 1
        if self._thread is None:
            self._thread = spawn(self._work)

    def cancel(self) -> None:
        """Deliver nothing. A job that has begun runs to its end unheard."""
        self._wanted = None
        self._requests += 1

    def _work(self) -> None:
        while True:
            # A long job competes for the interpreter, so the move's own frame gets out first.
            time.sleep(min(self._last_took, _MAX_HEAD_START))
            with self._lock:
                job, request = self._wanted, self._requests
                if job is None:
                    self._thread = None
                    return
            began = time.monotonic()
            outcome = _attempt(job)
            self._last_took = time.monotonic() - began
            with self._lock:
                if request == self._requests:
                    self._wanted = None
                    self._deliver(outcome)
            del outcome  # it may be as large as the next one


def _attempt(job: Callable[[], _Result]) -> _Result | Exception:
    try:
        return job()
    except Exception as error:  # noqa: BLE001 - the receiver shows it
        return error
    except SystemExit as error:
        return RuntimeError(f"exit({error.code!r}) was called")
