"""Layouts, and what a player knows of them. Nothing here has turns or a clock."""

from ipymines.board._board import Board, board_over, cleared, packed, solved_bbbv, unpacked
from ipymines.board._cell import EXPLODED, FLAG, HIDDEN, MINE, QUESTION, WRONG_FLAG, Cell
from ipymines.board._checks import (
    MAX_ARRAY_BYTES,
    MAX_SIDE,
    board_shape,
    cell_on,
    cells_on,
    choice,
    grid_of,
    overlay_of,
    show,
    switch,
    whole_number,
)
from ipymines.board._errors import ContradictionError, MinesError, TooComplexError
from ipymines.board._extras import is_installed, needed, table_of
from ipymines.board._flood import cascade
from ipymines.board._frozen import frozen
from ipymines.board._grid import (
    Grid,
    Mask,
    Spot,
    Window,
    dilate,
    extent,
    neighbour_counts,
    neighbours,
)
from ipymines.board._labels import label, preload_scipy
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
from ipymines.board._surface import Surface, pictures_of, shown_part
from ipymines.board._text import describe, parse_view, view_text

__all__ = ["Board", "Cell", "ContradictionError", "MinesError", "Position", "TooComplexError"]
