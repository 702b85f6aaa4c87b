"""Showing recorded runs: in a notebook, as a page of their own, or as pictures."""

from ipymines.teach.player._page import player_html
from ipymines.teach.player._showing import Shown
