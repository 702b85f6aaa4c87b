"""Minesweeper that plays inline in a notebook, with the board alive as NumPy arrays."""

from typing import TYPE_CHECKING

from ipymines import solver
from ipymines.board import Board, Cell, ContradictionError, MinesError, Position, TooComplexError
from ipymines.game import Game, Move
from ipymines.solver import Hint

if TYPE_CHECKING:
    from ipymines.widget import Minesweeper

__version__ = "0.1.0"
__all__ = [
    "Board",
    "Cell",
    "ContradictionError",
    "Game",
    "Hint",
    "MinesError",
    "Minesweeper",
    "Move",
    "Position",
    "TooComplexError",
    "solver",
]


def __getattr__(name: str) -> object:
    # The widget brings in IPython and ipywidgets, which scripts and workers have no use for.
    if name == "Minesweeper":
        from ipymines.widget import Minesweeper

        return Minesweeper
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
