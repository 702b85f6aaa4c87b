"""Run: one call of a fill, recorded and judged."""

import sys
from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ipymines.board import MinesError, Spot, show
from ipymines.teach.checking import _cycle
from ipymines.teach.checking._calling import Solution
from ipymines.teach.checking._coordinates import Coordinates, Judge, Names
from ipymines.teach.checking._openings import Openings
from ipymines.teach.checking._task import Task
from ipymines.teach.tracer import MAX_DEPTH, Halt, Limits, Recorder, describe_error, name_of

# An endless loop's replay goes on this far past its last opened cell.
_ENDLESS_STEPS = 1500


def limits_for(task: Task) -> Limits:
    """Return room for any right fill of a board, and the stack that Python would really allow."""
    rows, cols = task.board.shape
    depth = min(sys.getrecursionlimit(), MAX_DEPTH)
    return Limits(500_000 + 150 * rows * cols, depth, 8 + rows * cols // 1000)


class Run:
    """All that is known of one call. `Trace` shows users a part of it, and the player the rest."""

    def __init__(self, solution: Solution, task: Task, given: Mapping[str, Names]) -> None:
        openings = Openings(solution, task)
        recorder = Recorder(openings.fresh, (openings.call.counts, openings.call.revealed))
        self.attempt = openings.call.make(limits_for(task), recorder)
        self.name = name_of(solution.function)
        self.log = log = recorder.log
        guard = self.attempt.guard
        self.calls, self.max_depth, self.error = guard.calls, guard.max_depth, guard.error

        called = [code.co_name for code in log.codes]
        if (unknown := given.keys() - called) and self.error is None:
            raise MinesError(
                f"coordinates names {show(unknown.pop())}, but only these ran: {', '.join(called)}"
            )
        self.judge = Judge([*self.attempt.order, *task.expected], task.start)
        coordinates = Coordinates(log, self.judge, task.start, given)
        self.coordinates = dict(zip(called, coordinates.names, strict=True))
        self.cells = coordinates.cells()
        self._date_unseen_cells()
        self.order = sorted(log.opened_at, key=log.opened_at.__getitem__)
        self.worklist = recorder.worklists.best(recursive=guard.nesting > 1)
        self.max_waiting = self.worklist.peak if self.worklist else 0

        self.cycle = self._find_cycle()
        if recorder.raised and recorder.raised[0] is self.error and log.complete:
            log.cut(recorder.raised[1] + 1)  # the unwinding that follows would hide the stack
        elif guard.halt in (Halt.LINES, Halt.TIME):
            log.cut(min(max(log.opened_at.values(), default=0) + _ENDLESS_STEPS, len(log)))
        del self.cells[len(log) :]
        self.steps = len(log)

    def _date_unseen_cells(self) -> None:
        """Let cells that were only returned open when the function first came to them."""
        log = self.log
        unseen = [cell for cell in self.attempt.order if cell not in log.opened_at]
        first: dict[Spot | None, int] = {}
        for step, cell in enumerate(self.cells if unseen and not log.opened_at else []):
            first.setdefault(cell, step)
        log.opened_at |= {cell: first.get(cell, max(len(log) - 1, 0)) for cell in unseen}

    def _find_cycle(self) -> _cycle.Cycle | None:
        halt = self.attempt.guard.halt
        if not self.log or halt not in (Halt.DEPTH, Halt.LINES, Halt.TIME, Halt.MEMORY):
            return None
        find = _cycle.in_calls if halt is Halt.DEPTH else _cycle.in_lines
        return find(self.log, self.cells)

    @property
    def verdict(self) -> str:
        """Say how the run ended."""
        attempt = self.attempt
        if self.error is None:
            slips = [
                f"{len(cells)} {words}"
                for cells, words in [(attempt.missed, "missed"), (attempt.extra, "opened wrongly")]
                if cells
            ]
            count = len(self.order)
            opened = f"Opened {count:,} cell{'' if count == 1 else 's'}"
            return f"{opened}: {', '.join(slips) or 'exactly the right ones'}."
        text = describe_error(attempt.guard)
        if self.cycle:
            return f"Stopped, because it seems never to end. {self.cycle.text}."
        if attempt.guard.halt is Halt.DEPTH:
            return f"The call stack overflowed, though no call repeats. {text}"
        return f"{'Stopped' if attempt.guard.halt else 'Crashed'}. {text}"

    @cached_property
    def waiting(self) -> NDArray[np.int64]:
        """The size of the stack or queue at each step."""
        changes = np.zeros(self.steps + 1, dtype=np.int64)
        if self.worklist:
            np.add.at(changes, np.minimum(self.worklist.came, self.steps), 1)
            np.add.at(changes, np.minimum(self.worklist.went, self.steps), -1)
        return changes.cumsum()[:-1]
