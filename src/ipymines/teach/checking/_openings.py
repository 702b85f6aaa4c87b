"""Noticing the moment at which each cell opens."""

from time import perf_counter

from ipymines.board import Spot
from ipymines.teach.checking._calling import Call, Solution
from ipymines.teach.checking._task import Task

# An adapter's reader looks at the whole board, so it is called only as often as this allows.
_READING_SECONDS = 2.0


class Openings:
    """A call whose grid is watched, to tell between its steps which cells have opened."""

    def __init__(self, solution: Solution, task: Task) -> None:
        self._seen = set(task.already)
        self._written: list[tuple[int, object]] = []
        self._adapted = solution.adapter is not None
        self._spent = 0.0
        self._skip = 0
        written = self._written

        class Row(list[bool]):
            __slots__ = ("number",)
            number: int

            def __setitem__(self, index: object, value: object) -> None:
                list.__setitem__(self, index, value)  # type: ignore[call-overload]
                written.append((getattr(self, "number", 0), index))

        def row(number: int, cells: list[bool]) -> list[bool]:
            made = Row(cells)
            made.number = number
            return made

        self.call = Call(solution, task) if self._adapted else Call(solution, task, row)

    def fresh(self) -> list[Spot]:
        """Return the cells that have opened since this was last asked."""
        if not self._adapted and not self._written:
            return []
        try:
            cells = self._read() if self._adapted else self._look_where_written()
        except Exception:  # noqa: BLE001 - the data may be half changed; the last reading counts
            return []
        cells = [cell for cell in dict.fromkeys(cells) if cell not in self._seen]
        self._seen.update(cells)
        return cells

    def _look_where_written(self) -> list[Spot]:
        written, self._written[:] = list(self._written), []
        cols = range(self.call.task.board.shape[1])
        return [
            (row, col)
            for row, index in written
            for col in ([cols[index]] if isinstance(index, int) else cols)
            if self.call.revealed[row][col]
        ]

    def _read(self) -> list[Spot]:
        if self._skip:
            self._skip -= 1
            return []
        began = perf_counter()
        cells = self.call.read()
        self._spent += perf_counter() - began
        # Past the allowance, readings thin out so fast that their total stays small.
        over = self._spent - _READING_SECONDS
        self._skip = int(2 ** min(over * 20, 30)) if over > 0 else 0
        return cells
