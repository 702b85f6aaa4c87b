"""The chance of a mine in every cell."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ipymines.board import MAX_LATTICE_CELLS, MinesError, Position, Window, frozen, show
from ipymines.solver.counting._knowledge import Knowledge
from ipymines.solver.counting._odds import Counter
from ipymines.solver.counting._survey import Survey, survey
from ipymines.solver.counting._sweep import Budget


def probabilities(position: Position) -> NDArray[np.float64]:
    """Return each cell's exact chance of being a mine: a read-only float64 array.

    Every layout that fits the numbers and the total of mines counts equally. Open cells are NaN,
    and flags are ignored. A certainty is exactly 0 or 1.

    Raises
    ------
    ContradictionError
        If no layout fits.
    TooComplexError
        If counting would take more than a few seconds.

    Examples
    --------
    >>> probabilities(Position([[-1, 1, -1, -1]], mine_count=1))
    array([[0.5, nan, 0.5, 0. ]])
    """
    return frozen(chances(checked_position(position)).of(Window(0, 0, *position.shape)))


def checked_position(position: object) -> Position:
    """Return a user's position, which must be one."""
    if not isinstance(position, Position):
        raise MinesError(
            f"the solver takes a Position, not {show(position)}; "
            "pass game.position, or Position(view, mine_count)"
        )
    return position


class _Table(NamedTuple):
    """A small board's chances, as a whole array."""

    values: NDArray[np.float64]

    def of(self, window: Window) -> NDArray[np.float64]:
        return window.of(self.values)


def chances(position: Position) -> _Table | Survey:
    """Work the probabilities out, for reading a window at a time."""
    if position.view.size <= MAX_LATTICE_CELLS and (values := _on_lattice(position)) is not None:
        return _Table(values)
    return survey(position)


def _on_lattice(position: Position) -> NDArray[np.float64] | None:
    """Return None for a contradiction, which `survey` can explain."""
    known = Knowledge.of(position)
    while known.use_single_numbers() or known.use_adjacent_pairs():
        pass
    if known.has_unmet_number():
        return None
    _, odds = Counter().count(known, Budget())
    if not odds.layouts:
        return None
    return known.lattice.paint([(0.0, known.safe), (1.0, known.mines), *odds.risks])
