"""Boards and games as data: samples, statistics, simulations, reviews and pictures."""

from ipymines.analysis._review import review

__all__ = ["review"]
