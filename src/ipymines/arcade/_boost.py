"""The boost: fast play shows every mine for a moment. Times are a game's `elapsed`."""

from typing import NamedTuple

CELLS = 10
WINDOW_SECONDS = 10.0
BOOST_SECONDS = 3.0


class Stretch(NamedTuple):
    """A window in which cells are counted, or a boost."""

    boosting: bool
    cells: int
    ends: float


class Boost:
    """The count of cells toward a boost. A move that arrives late is judged by its own time."""

    def __init__(self) -> None:
        self._last = Stretch(False, 0, WINDOW_SECONDS)

    def at(self, time: float) -> Stretch:
        """Return the stretch that a moment falls in. Each window begins as the last thing ends."""
        if time < self._last.ends:
            return self._last
        windows = (time - self._last.ends) // WINDOW_SECONDS + 1
        return Stretch(False, 0, self._last.ends + windows * WINDOW_SECONDS)

    def count(self, cells: int, time: float, heard: float) -> None:
        """Take note of cells that the player has opened. Those during a boost do not count.

        A boost runs from when its last click is `heard`, so that a busy kernel cannot waste it.
        """
        stretch = self.at(time)
        if not stretch.boosting:
            self._last = stretch._replace(cells=stretch.cells + cells)
            if self._last.cells >= CELLS:
                self.start(max(time, heard))

    def start(self, time: float) -> None:
        """Begin a boost."""
        self._last = Stretch(True, CELLS, time + BOOST_SECONDS)
