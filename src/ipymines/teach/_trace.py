"""trace: run a function once, and keep everything that it did."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

import numpy as np

from ipymines.board import Board, table_of
from ipymines.teach.checking import Adapter, Run, Solution, Task, checked_names, task_for, ways_of
from ipymines.teach.player import Shown
from ipymines.teach.tracer import Event, Function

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
    return Trace(Run(solution, example_or(board, row, col, neighbours), checked_names(coordinates)))


def example_or(board: object, row: object, col: object, neighbours: object) -> Task:
    """Return the task on a user's board, or on the example."""
    return task_for(
        Board.from_text(_EXAMPLE) if board is None else board, row, col, ways_of(neighbours)
    )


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

    def __init__(self, run: Run) -> None:
        super().__init__([run])
        self._run = run
        self.board, self.start = run.attempt.task.board, run.attempt.task.start
        self.calls, self.max_depth, self.max_waiting = run.calls, run.max_depth, run.max_waiting
        self.order, self.error, self.steps = run.order, run.error, run.steps
        self.coordinates = run.coordinates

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
        log = self._run.log
        calls = [log.calls[call] for call in log.call_at]
        cells = np.array(self._run.cells, dtype=np.int64).reshape(-1, 2)
        opened = np.bincount(list(log.opened_at.values()) or np.empty(0, int), minlength=self.steps)
        columns: dict[str, Any] = {
            "event": [Event(event).name.lower() for event in log.events],
            "function": [log.codes[call.function].co_name for call in calls],
            "line": list(log.line_at),
            "depth": [call.depth for call in calls],
            "row": cells[:, 0],
            "col": cells[:, 1],
            "opened": opened.cumsum()[: self.steps],
            "waiting": self._run.waiting,
        }
        return table_of(columns).rename_axis("step")

    def __repr__(self) -> str:
        calls = f"{self.calls:,} call{'' if self.calls == 1 else 's'}"
        return (
            f"<Trace of {self._run.name}: {calls}, depth {self.max_depth:,}. {self._run.verdict}>"
        )
