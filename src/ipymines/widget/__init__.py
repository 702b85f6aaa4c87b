"""The notebook widget. It translates between a game and the browser, and holds no rules."""

from ipymines.widget._minesweeper import Minesweeper

__all__ = ["Minesweeper"]
