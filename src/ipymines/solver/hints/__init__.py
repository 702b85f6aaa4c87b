"""Hints: a cell to open, with the simplest reasoning for it in plain words."""

from ipymines.solver.hints._hints import Hint, explain, first_click_hint, hint
