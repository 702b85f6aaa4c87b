"""Dealing boards that logic alone clears from the first click."""

from ipymines.solver.no_guess._search import search_layout
