"""Calling a student's function on a task, and reading which cells it opened."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ipymines.board import MinesError, Spot, show
from ipymines.teach.checking._task import Cells, Task
from ipymines.teach.tracer import Function, Guard, Limits, Listener, is_reference, is_whole

Reader = Callable[[], Any]
Adapter = Callable[
    [list[list[int]], list[list[bool]], int, int], tuple[Sequence[Any], Reader | None]
]


@dataclass(frozen=True)
class Attempt:
    """What one call did."""

    task: Task
    guard: Guard
    order: list[Spot]
    """The newly opened cells. Returned ones come in their order, and may lie off the board."""
    closed: Cells
    """Cells that were open before the call and are not now."""
    returned_grid: bool
    """Whether it returned a grid with the start open, when it should have changed `revealed`."""

    @property
    def opened(self) -> Cells:
        """The newly opened cells."""
        return frozenset(self.order)

    @property
    def missed(self) -> Cells:
        """The cells that should be open and are not."""
        return self.task.expected - self.opened | self.closed

    @property
    def extra(self) -> Cells:
        """The cells that are open and should not be."""
        return self.opened - self.task.expected

    @property
    def right(self) -> bool:
        """Whether the call ended by itself with exactly the right cells open."""
        return self.guard.error is None and not self.missed and not self.extra


@dataclass(frozen=True)
class Solution:
    """A student's function, and the way to call it."""

    function: Function
    adapter: Adapter | None

    @classmethod
    def of(cls, function: Any, adapter: Any) -> "Solution":
        """Check a user's arguments. Our own fills need no adapter, and get none."""
        if not callable(function):
            raise MinesError(
                f"pass the function itself, as in trace(reveal) with no brackets after reveal; "
                f"{show(function)} cannot be called"
            )
        if adapter is not None and not callable(adapter):
            raise MinesError(f"adapter must be a function, not {show(adapter)}")
        return cls(function, None if is_reference(function) else adapter)

    def attempt(self, task: Task, limits: Limits) -> Attempt:
        """Call the function once, on fresh data."""
        return Call(self, task).make(limits)


class Call:
    """A call that is ready to make. `row_type` builds each row of `revealed`."""

    def __init__(
        self,
        solution: Solution,
        task: Task,
        row_type: Callable[[int, list[bool]], list[bool]] = lambda _, cells: cells,
    ) -> None:
        self.task = task
        self._function = solution.function
        rows, cols = task.board.shape
        self.counts = counts = [list(row) for row in task.counts]
        self.revealed = [
            row_type(row, [(row, col) in task.already for col in range(cols)])
            for row in range(rows)
        ]
        self._arguments: Sequence[Any] = counts, self.revealed, *task.start
        self.reader: Reader | None = lambda: self.revealed
        self._may_return = solution.adapter is None
        self._result: Any = None
        if solution.adapter:
            self._adapt(solution.adapter(counts, self.revealed, *task.start))

    def _adapt(self, adapted: Any) -> None:
        match adapted:
            case [tuple() | list() as arguments, reader] if reader is None or callable(reader):
                self._arguments, self.reader, self._may_return = arguments, reader, reader is None
            case _:
                raise MinesError(
                    "an adapter returns a tuple of arguments and a function that reads what is "
                    f"open (or None), not {type(adapted).__name__} {show(adapted)[:40]}"
                )
        self.read()  # so that a faulty adapter is not blamed on the student

    def read(self) -> list[Spot]:
        """Return the cells that are open now."""
        if self.reader is None:
            return list(self.task.already)
        shown = self.reader()
        cells = open_cells(shown, self.task)
        if cells is None:
            rows, cols = self.task.board.shape
            raise MinesError(
                f"what is open must be a grid of {rows} rows of {cols} bools, or (row, col) pairs, "
                f"not {show(shown)}"
            )
        return cells

    def make(self, limits: Limits, listener: Listener | None = None) -> Attempt:
        """Make the call."""
        guard = Guard(self._function, limits, listener)
        guard.run(self._work)
        return self._outcome(guard)

    def _work(self) -> None:
        result = self._function(*self._arguments)
        if isinstance(result, Iterator):  # a generator does nothing until it is asked
            result = list(itertools.islice(result, 1_000_000))
        self._result = result

    def _outcome(self, guard: Guard) -> Attempt:
        task = self.task
        try:
            open_now = self.read()
        except Exception as error:  # noqa: BLE001 - the function broke the data that it was given
            guard.fail(error, None)
            open_now = list(task.already)
        marked = [cell for cell in open_now if cell not in task.already]
        returned = None
        if self._may_return:
            returned = _pairs(self._result) if self.reader else open_cells(self._result, task)
        # A function may use `revealed` for its own notes and return the answer, or the reverse.
        if returned and (
            not marked or ({*marked} <= {*returned} and all(map(task.holds, returned)))
        ):
            marked = [cell for cell in dict.fromkeys(returned) if cell not in task.already]
        grid = not marked and task.start in (open_cells(self._result, task) or ())
        return Attempt(task, guard, marked, task.already - {*open_now}, grid)


def open_cells(shown: Any, task: Task) -> list[Spot] | None:
    """Return the open cells of a grid or of pairs, or None if `shown` is neither."""
    rows, cols = task.board.shape
    if isinstance(shown, Iterator):
        shown = list(shown)
    elif isinstance(shown, np.ndarray):
        shown = shown.tolist()
    pairs = _pairs(shown)
    gridlike = (
        isinstance(shown, Sequence)
        and len(shown) == rows
        and all(isinstance(row, list | tuple | np.ndarray) and len(row) == cols for row in shown)
    )
    # On a board two cells wide, rows of 0 and 1 look like pairs. Tuples are taken for pairs.
    if gridlike and not (pairs and isinstance(shown[0], tuple)):
        return [(r, c) for r, row in enumerate(shown) for c, value in enumerate(row) if value]
    return pairs


def _pairs(value: Any) -> list[Spot] | None:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if not isinstance(value, Iterable) or isinstance(value, str | Iterator):
        return None
    cells = []
    for item in value:
        pair = item.tolist() if isinstance(item, np.ndarray) else item
        if not (isinstance(pair, tuple | list) and len(pair) == 2 and all(map(is_whole, pair))):
            return None
        if not isinstance(value, Mapping) or value[item] is not False:
            cells.append((int(pair[0]), int(pair[1])))
    return cells
