"""Boards of every shape and density, for properties."""

from hypothesis import strategies as st

from ipymines import Board


@st.composite
def boards_up_to(draw, side):
    rows, cols = draw(st.integers(1, side)), draw(st.integers(1, side))
    mines, seed = draw(st.integers(0, rows * cols - 1)), draw(st.integers(0, 10**6))
    return Board.random(rows=rows, cols=cols, mines=mines, seed=seed)
