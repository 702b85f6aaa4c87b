"""Games played as if by a person, so that they rank."""

import numpy as np

from ipymines import Game
from ipymines.records import PATIENT_SECONDS, Account, summarise
from tests.support.games import Clock, click, state_of


def clicked_through(seconds, level="beginner", *, win=True, **options):
    """Return a game that was finished in this time, and not at the first click."""
    clock = Clock()
    game = Game(level, clock=clock, **options)
    while click(game, 4, 4) and game.status == "won":
        game.reset()
    clock.now += seconds
    for row, col in np.argwhere(game.mines != win).tolist():
        click(game, row, col)
    return game


def store(records, game, patience=PATIENT_SECONDS):
    """Store a game at once, even if it has been stored before."""
    account, state = Account(records), state_of(game)
    state.stored.clear()
    receipt = account.add(state, summarise(state))
    try:
        account.database.flush(patience)
    finally:
        account.database.waiting.clear()
    return receipt.result
