"""Runs one solution on many tasks, without taking long over one that never stops."""

from ipymines.teach.checking._calling import Attempt, Solution
from ipymines.teach.checking._run import LINES_A_CELL
from ipymines.teach.checking._task import Task
from ipymines.teach.tracer import MAX_DEPTH, Halt, Limits

# Wasteful fills are right too, so the first run that goes on and on is given very long, and only if
# that does not end either are later ones cut short.
_PATIENT_LINES = 3_000_000
_HASTY_LINES = 40_000
_HASTY_SECONDS = 0.3
# No right fill overflows the stack on a board of this many cells.
_SMALL = 100
# The large opening is there to show a function that gives up, and one that runs out is excused.
_LARGE = Limits(lines=500_000, depth=1000)


class Examiner:
    """Runs one solution on tasks, and remembers what each attempt did."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self._endless = self._slow = False
        self._attempts: dict[Task, Attempt] = {}

    def attempt(self, task: Task) -> Attempt:
        """Return the first attempt at a task."""
        if task not in self._attempts:
            self._attempts[task] = self.again(task)
        return self._attempts[task]

    def attempt_large(self, task: Task) -> Attempt:
        """Return an attempt with a stack as deep as Python's usual one, and little patience."""
        limits = _LARGE._replace(seconds=_HASTY_SECONDS) if self._slow else _LARGE
        self._attempts[task] = self.solution.attempt(task, limits)
        return self._attempts[task]

    def again(self, task: Task) -> Attempt:
        """Make a new attempt."""
        rows, cols = task.board.shape
        lines = LINES_A_CELL * rows * cols
        limits = Limits(_PATIENT_LINES + lines, MAX_DEPTH)
        if self._endless:
            depth = min(50 + 4 * rows * cols, MAX_DEPTH)
            limits = limits._replace(lines=_HASTY_LINES + lines, depth=depth)
        if self._slow:  # the verdict is settled by now
            limits = limits._replace(seconds=_HASTY_SECONDS + lines / 200_000)
        attempt = self.solution.attempt(task, limits)
        self._endless |= attempt.guard.halt in (Halt.LINES, Halt.TIME, Halt.MEMORY)
        self._endless |= attempt.guard.halt is Halt.DEPTH and rows * cols <= _SMALL
        self._slow |= attempt.guard.halt is Halt.TIME
        return attempt
