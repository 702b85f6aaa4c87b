"""Minesweeper that plays inline in a notebook, with the board alive as NumPy arrays."""

from typing import TYPE_CHECKING

from ipymines.board import Board, Cell, MinesError, Position
from ipymines.game import Game, Move

if TYPE_CHECKING:
    from ipymines.widget import Minesweeper

__version__ = "0.1.0"
__all__ = ["Board", "Cell", "Game", "MinesError", "Minesweeper", "Move", "Position"]


def __getattr__(name: str) -> object:
    # The widget brings in IPython and ipywidgets, which scripts and workers have no use for.
    if name == "Minesweeper":
        from ipymines.widget import Minesweeper

        return Minesweeper
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
