"""Noticing the moment at which each cell opens or closes."""

from typing import Any

from ipymines.teach.checking._calling import Call, Solution
from ipymines.teach.checking._task import Task
from ipymines.teach.tracer import Change, GridWatch

# Reading the whole board is done at every step until this many cells have been read.
_CELLS_TO_READ = 20_000_000


class Openings:
    """A call whose cells are watched.

    The rows of `revealed` say when they are written to. An adapter's reader cannot, and neither can
    rows that the function has put in their place, so those are read again and again.
    """

    def __init__(self, solution: Solution, task: Task) -> None:
        self._open = set(task.already)
        self._written: set[int] = set()
        self._polls = self._adapted = solution.adapter is not None
        self._read = self._skip = 0
        watcher = self

        class Row(list[bool]):
            number = 0

            def __setitem__(self, index: Any, value: Any) -> None:
                list.__setitem__(self, index, value)
                watcher._written.add(self.number)

        class Rows(list[list[bool]]):
            def __setitem__(self, index: Any, value: Any) -> None:
                list.__setitem__(self, index, value)
                watcher._polls = True

        def reporting(rows: list[list[bool]]) -> list[list[bool]]:
            made = [Row(cells) for cells in rows]
            for number, row in enumerate(made):
                row.number = number
            return Rows(made)

        self.call = Call(solution, task) if self._adapted else Call(solution, task, reporting)
        self._watch = GridWatch(self.call.revealed)

    def changes(self) -> list[Change]:
        """Return the cells that have opened or closed since this was last asked."""
        if self._polls:
            return self._poll()
        if not self._written:
            return []
        written, self._written = self._written, set()
        return self._of(self._watch.changes(sorted(written)))

    def _of(self, changes: list[Change]) -> list[Change]:
        return [
            (cell, bool(old), bool(new)) for cell, old, new in changes if bool(old) != bool(new)
        ]

    def _poll(self) -> list[Change]:
        if self._skip:
            self._skip -= 1
            return []
        self._read += self.call.task.board.mines.size // (1 if self._adapted else 16)
        # Past the allowance, readings thin out so fast that their total stays small.
        over = self._read / _CELLS_TO_READ - 1
        self._skip = int(2 ** min(over * 40, 30)) if over > 0 else 0
        if not self._adapted:
            return self._of(self._watch.changes())
        try:
            now = dict.fromkeys(self.call.read())
        except Exception:  # noqa: BLE001 - the data may be half changed; the last reading counts
            return []
        before, self._open = self._open, set(now)
        opened: list[Change] = [(cell, False, True) for cell in now if cell not in before]
        return opened + [(cell, True, False) for cell in sorted(before - self._open)]
