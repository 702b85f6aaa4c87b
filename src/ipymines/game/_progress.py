"""Tells of a long search for a no-guess board."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from ipymines.game._audience import Watcher
from ipymines.game._deal import Progress

_INTERVAL = 0.1
_QUIET_SECONDS = 1.0


def paced(progress: Progress, after: float) -> Progress:
    """Return a function that passes a share on about ten times a second, after a first wait."""
    due = monotonic() + after

    def report(share: float) -> None:
        nonlocal due
        if (now := monotonic()) >= due:
            due = now + _INTERVAL
            progress(share)

    return report


@contextmanager
def reporting(watchers: list[Watcher]) -> Iterator[Progress]:
    """Show progress in a game's widgets, or if it has none, on standard error."""
    shown, last_line = False, ""

    def show(share: float | None) -> None:
        nonlocal shown, last_line
        shown = True
        for watcher in watchers:
            watcher.dealing(share)
        line = "" if share is None else f"Dealing a no-guess board: {share:.0%}"
        if not watchers and line != last_line:
            last_line = line
            print(f"\r{line:32}", end="" if line else "\r", file=sys.stderr, flush=True)

    try:
        yield paced(show, _INTERVAL if watchers else _QUIET_SECONDS)
    finally:
        if shown:
            show(None)
