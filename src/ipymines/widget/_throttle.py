"""A limit on how often state is sent. Jupyter's server drops messages from a flood for good."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager

RATE = 30.0
# A fast player's clicks come in short bursts, which should not wait.
BURST = 8.0


class Throttle:
    """Runs an action at once when it is rare, and otherwise `RATE` times a second.

    A request is never lost: a timer runs the action after the last one of a burst.
    """

    def __init__(
        self,
        action: Callable[[], None],
        lock: AbstractContextManager[object],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._action = action
        self._lock = lock
        self._clock = clock
        self._allowance = BURST
        self._counted_at = clock()
        self._timer: threading.Timer | None = None

    def request(self) -> None:
        """Run the action now or soon. The caller holds the lock."""
        now = self._clock()
        self._allowance = min(self._allowance + (now - self._counted_at) * RATE, BURST)
        self._counted_at = now
        if self._allowance >= 1:
            self._run()
        elif self._timer is None:
            self._timer = threading.Timer((1 - self._allowance) / RATE, self._run_late)
            self._timer.daemon = True
            self._timer.start()

    def close(self) -> None:
        """Never run the action again, and let go of it. The caller holds the lock."""
        self._cancel_timer()
        self._action = lambda: None

    def _cancel_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _run_late(self) -> None:
        with self._lock:
            if self._timer is threading.current_thread():
                self._run()

    def _run(self) -> None:
        self._cancel_timer()
        self._allowance -= 1
        self._action()
