"""A game in play: rules, moves, undo and the clock."""

from ipymines.game._game import Game
from ipymines.game._move import Move

__all__ = ["Game", "Move"]
