"""Runs one solution on many tasks, without taking long over one that never stops."""

from ipymines.teach.checking._calling import Attempt, Solution
from ipymines.teach.checking._task import Task
from ipymines.teach.tracer import MAX_DEPTH, Halt, Limits

# A usual fill runs about 50 lines a cell. Wasteful ones are right too, so the first run that seems
# endless is given far longer, and only if that does not end either are later ones cut short.
_PATIENT_LINES = 1_500_000
_HASTY_LINES = 20_000
_LINES_A_CELL = 150
_HASTY_SECONDS = 0.15
# No right fill overflows the stack on a board of this many cells.
_SMALL = 100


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

    def again(self, task: Task) -> Attempt:
        """Make a new attempt."""
        rows, cols = task.board.shape
        lines = _LINES_A_CELL * rows * cols
        limits = Limits(_PATIENT_LINES + lines, MAX_DEPTH, 5 + rows * cols // 5000)
        if self._endless:
            depth = min(50 + 4 * rows * cols, MAX_DEPTH)
            limits = limits._replace(lines=_HASTY_LINES + lines, depth=depth)
        if self._slow:  # otherwise a pause of the machine could change a verdict
            limits = limits._replace(seconds=_HASTY_SECONDS + lines / 200_000)
        attempt = self.solution.attempt(task, limits)
        self._endless |= attempt.guard.halt in (Halt.LINES, Halt.TIME, Halt.MEMORY)
        self._endless |= attempt.guard.halt is Halt.DEPTH and rows * cols <= _SMALL
        self._slow |= attempt.guard.halt is Halt.TIME
        return attempt
