"""Showing recorded runs in a notebook."""

from ipymines.teach.player._showing import Shown
