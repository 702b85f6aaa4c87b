"""Games played as if by a person, so that they rank."""

import numpy as np

from ipymines import Game
from ipymines.records._account import Account
from ipymines.records._summary import summarise
from tests.support.games import Clock


def clicked_through(seconds, level="beginner", *, win=True, **options):
    """Return a game that was finished in this time, and not at the first click."""
    clock = Clock()
    game = Game(level, clock=clock, **options)
    while game.reveal(4, 4, _clicked=True) and game.status == "won":
        game.reset()
    clock.now += seconds
    for row, col in np.argwhere(game.mines != win):
        game.reveal(row, col, _clicked=True)
    return game


def store(records, game):
    return Account(records).add(game, summarise(game._round))
