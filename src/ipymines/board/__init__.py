"""Layouts, and what a player knows of them. Nothing here has turns or a clock."""

from ipymines.board._board import Board, board_over, cleared, packed, solved_bbbv, unpacked
from ipymines.board._cell import EXPLODED, FLAG, HIDDEN, MINE, QUESTION, WRONG_FLAG, Cell
from ipymines.board._checks import (
    MAX_SIDE,
    board_shape,
    cell_on,
    choice,
    grid_of,
    overlay_of,
    show,
    switch,
    whole_number,
)
from ipymines.board._errors import ContradictionError, MinesError, TooComplexError
from ipymines.board._extras import frame_of, needed
from ipymines.board._flood import cascade
from ipymines.board._frozen import frozen
from ipymines.board._grid import (
    Grid,
    Mask,
    Spot,
    Window,
    dilate,
    extent,
    label,
    neighbour_counts,
    neighbours,
    preload_scipy,
)
from ipymines.board._lattice import (
    MAX_LATTICE_CELLS,
    SMALL_CELLS,
    Lattice,
    agreeing,
    lattice_of,
    members,
)
from ipymines.board._layouts import (
    SEED_BITS,
    Purpose,
    clear_window,
    next_seed,
    random_layout,
    resolve_seed,
    stream_of,
)
from ipymines.board._levels import LEVELS, Size, level_name, resolve_size
from ipymines.board._palette import palette
from ipymines.board._picture import pixels, png
from ipymines.board._position import Position, position_over
from ipymines.board._region import Region
from ipymines.board._surface import Surface, picture_of, shown_part
from ipymines.board._text import describe

__all__ = [
    "EXPLODED",
    "FLAG",
    "HIDDEN",
    "LEVELS",
    "MAX_LATTICE_CELLS",
    "MAX_SIDE",
    "MINE",
    "QUESTION",
    "SEED_BITS",
    "SMALL_CELLS",
    "WRONG_FLAG",
    "Board",
    "Cell",
    "ContradictionError",
    "Grid",
    "Lattice",
    "Mask",
    "MinesError",
    "Position",
    "Purpose",
    "Region",
    "Size",
    "Spot",
    "Surface",
    "TooComplexError",
    "Window",
    "agreeing",
    "board_over",
    "board_shape",
    "cascade",
    "cell_on",
    "choice",
    "clear_window",
    "cleared",
    "describe",
    "dilate",
    "extent",
    "frame_of",
    "frozen",
    "grid_of",
    "label",
    "lattice_of",
    "level_name",
    "members",
    "needed",
    "neighbour_counts",
    "neighbours",
    "next_seed",
    "overlay_of",
    "packed",
    "palette",
    "picture_of",
    "pixels",
    "png",
    "position_over",
    "preload_scipy",
    "random_layout",
    "resolve_seed",
    "resolve_size",
    "show",
    "shown_part",
    "solved_bbbv",
    "stream_of",
    "switch",
    "unpacked",
    "whole_number",
]
