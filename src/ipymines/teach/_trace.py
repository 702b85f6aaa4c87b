"""trace: run a function once, and keep everything that it did."""

import sys
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ipymines.board import Board, MinesError, Spot, frame_of, show
from ipymines.teach import _cycle
from ipymines.teach._calling import Adapter, Solution
from ipymines.teach._code import Function, name_of
from ipymines.teach._coordinates import Coordinates, Judge, Names, checked_names
from ipymines.teach._errors import describe_error
from ipymines.teach._guard import MAX_DEPTH, Halt, Limits
from ipymines.teach._openings import Openings
from ipymines.teach._recorder import Event, Recorder
from ipymines.teach._showing import Shown
from ipymines.teach._task import Task, task_for, ways_of

if TYPE_CHECKING:
    import pandas as pd

_EXAMPLE = """
    ......*.
    ........
    ........
    *.......
    ...*....
    .*......
"""
# An endless loop's replay goes on this far past its last opened cell.
_ENDLESS_STEPS = 1500


def trace(
    function: Function,
    board: Board | None = None,
    row: SupportsIndex | None = None,
    col: SupportsIndex | None = None,
    *,
    adapter: Adapter | None = None,
    neighbours: Literal[4, 8] = 8,
    coordinates: Mapping[str, Sequence[str] | None] | None = None,
) -> "Trace":
    """Run a flood fill once and record it. In a notebook, the result shows as a player.

    A crash or an endless run does not raise: the recording ends there, and has the `error`.

    Parameters
    ----------
    function : callable
        ``function(counts, revealed, row, col)``, unedited.
    board : Board, optional
        Up to 65,536 cells. By default a small example.
    row, col : int, optional
        A safe cell to start on. By default one in the largest opening.
    adapter : callable, optional
        For any other signature. ``adapter(counts, revealed, row, col)`` returns the arguments to
        call the function with, and a function that reads what is open so far, as a grid of bools
        or as pairs (or None, to use the return value).
    neighbours : {8, 4}, default 8
        The rule that the result is judged by, as in `check`.
    coordinates : dict, optional
        Overrides which variables of a function are taken for its cell: ``{"fill": ("y", "x")}``,
        ``{"visit": "cell"}`` for a pair in one variable, or ``{"log": None}`` for none.

    Examples
    --------
    >>> from ipymines.teach import fills
    >>> run = trace(fills.recursive, Board.from_text("...*"), 0, 0)
    >>> run.calls, run.max_depth, run.order, run.error
    (17, 3, [(0, 0), (0, 1), (0, 2)], None)
    """
    solution = Solution.of(function, adapter)
    return Trace(solution, example_or(board, row, col, neighbours), checked_names(coordinates))


def example_or(board: object, row: object, col: object, neighbours: object) -> Task:
    """Return the task on a user's board, or on the example."""
    return task_for(
        Board.from_text(_EXAMPLE) if board is None else board, row, col, ways_of(neighbours)
    )


def limits_for(task: Task) -> Limits:
    """Return room for any right fill of a board, and the stack that Python would really allow."""
    rows, cols = task.board.shape
    depth = min(sys.getrecursionlimit(), MAX_DEPTH)
    return Limits(500_000 + 150 * rows * cols, depth, 8 + rows * cols // 1000)


class Trace(Shown):
    """The recording of one run.

    Attributes
    ----------
    calls : int
        Calls of the student's functions, helpers included.
    max_depth : int
        The most calls that were active at once.
    order : list of (row, col)
        The cells, as they opened.
    error : BaseException or None
        What ended the run early. An endless run has a RecursionError or a TimeoutError.
    steps : int
        The calls, lines and returns in the replay.
    max_waiting : int
        The most items in an iterative fill's stack or queue; 0 if it has none.
    coordinates : dict
        For each function, the variables that were taken for its cell.
    board : Board
    start : (row, col)
    """

    def __init__(self, solution: Solution, task: Task, given: Mapping[str, Names]) -> None:
        openings = Openings(solution, task)
        recorder = Recorder(openings)
        self._attempt = openings.call.make(limits_for(task), recorder)
        self._name = name_of(solution.function)
        self._log = log = recorder.log
        guard = self._attempt.guard
        self.board, self.start = task.board, task.start
        self.calls, self.max_depth, self.error = guard.calls, guard.max_depth, guard.error

        called = [code.co_name for code in log.codes]
        if (unknown := given.keys() - called) and self.error is None:
            raise MinesError(
                f"coordinates names {show(unknown.pop())}, but only these ran: {', '.join(called)}"
            )
        self._judge = Judge([*self._attempt.order, *task.expected], task.start)
        coordinates = Coordinates(log, self._judge, task.start, given)
        self.coordinates = dict(zip(called, coordinates.names, strict=True))
        self._cells = coordinates.cells()
        self._date_unseen_cells()
        self.order = sorted(log.opened_at, key=log.opened_at.__getitem__)
        self._worklist = recorder.worklists.best(recursive=guard.nesting > 1)
        self.max_waiting = self._worklist.peak if self._worklist else 0

        self._cycle = self._find_cycle()
        if recorder.raised and recorder.raised[0] is self.error and log.complete:
            log.cut(recorder.raised[1] + 1)  # the unwinding that follows would hide the stack
        elif guard.halt in (Halt.LINES, Halt.TIME):
            log.cut(min(max(log.opened_at.values(), default=0) + _ENDLESS_STEPS, len(log)))
        del self._cells[len(log) :]
        self.steps = len(log)

    def _date_unseen_cells(self) -> None:
        """Let cells that were only returned open when the function first came to them."""
        log = self._log
        unseen = [cell for cell in self._attempt.order if cell not in log.opened_at]
        first: dict[Spot | None, int] = {}
        for step, cell in enumerate(self._cells if unseen and not log.opened_at else []):
            first.setdefault(cell, step)
        log.opened_at |= {cell: first.get(cell, max(len(log) - 1, 0)) for cell in unseen}

    def _find_cycle(self) -> _cycle.Cycle | None:
        halt = self._attempt.guard.halt
        if not self._log or halt not in (Halt.DEPTH, Halt.LINES, Halt.TIME, Halt.MEMORY):
            return None
        find = _cycle.in_calls if halt is Halt.DEPTH else _cycle.in_lines
        return find(self._log, self._cells)

    @property
    def _verdict(self) -> str:
        """Say how the run ended."""
        attempt = self._attempt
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
        if self._cycle:
            return f"Stopped, because it seems never to end. {self._cycle.text}."
        if attempt.guard.halt is Halt.DEPTH:
            return f"The call stack overflowed, though no call repeats. {text}"
        return f"{'Stopped' if attempt.guard.halt else 'Crashed'}. {text}"

    @cached_property
    def _waiting(self) -> NDArray[np.int64]:
        """The size of the stack or queue at each step."""
        changes = np.zeros(self.steps + 1, dtype=np.int64)
        if self._worklist:
            np.add.at(changes, np.minimum(self._worklist.came, self.steps), 1)
            np.add.at(changes, np.minimum(self._worklist.went, self.steps), -1)
        return changes.cumsum()[:-1]

    def to_frame(self) -> "pd.DataFrame":
        """Return a row for each step. It needs pandas.

        The columns are `event`, `function`, `line`, `depth`, the `row` and `col` being worked on,
        the cells `opened` so far, and the items `waiting` in a stack or queue.

        Examples
        --------
        >>> from ipymines.teach import fills
        >>> int(trace(fills.queue, Board.from_text("...*")).to_frame().opened.max())
        3
        """
        log = self._log
        calls = [log.calls[call] for call in log.call_at]
        cells = np.array(self._cells, dtype=np.int64).reshape(-1, 2)
        opened = np.bincount(list(log.opened_at.values()) or np.empty(0, int), minlength=self.steps)
        columns: dict[str, Any] = {
            "event": [Event(event).name.lower() for event in log.events],
            "function": [log.codes[call.function].co_name for call in calls],
            "line": list(log.line_at),
            "depth": [call.depth for call in calls],
            "row": cells[:, 0],
            "col": cells[:, 1],
            "opened": opened.cumsum()[: self.steps],
            "waiting": self._waiting,
        }
        return frame_of(columns).rename_axis("step")

    def _runs(self) -> list["Trace"]:
        return [self]

    def __repr__(self) -> str:
        calls = f"{self.calls:,} call{'' if self.calls == 1 else 's'}"
        return f"<Trace of {self._name}: {calls}, depth {self.max_depth:,}. {self._verdict}>"
