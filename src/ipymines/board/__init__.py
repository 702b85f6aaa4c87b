"""Layouts, and what a player knows of them. Nothing here has turns or a clock."""

from ipymines.board._board import Board
from ipymines.board._cell import Cell
from ipymines.board._errors import ContradictionError, MinesError, TooComplexError
from ipymines.board._position import Position

__all__ = ["Board", "Cell", "ContradictionError", "MinesError", "Position", "TooComplexError"]
