"""Subscribers, threads, and the arrays that a game hands out."""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from ipymines import Game


def test_a_subscriber_hears_of_every_kind_of_change_until_stopped():
    game, heard = Game("expert"), []
    stop = game.subscribe(heard.append)
    game.reveal(4, 4), game.undo(), game.redo(), game.pause(), game.resume()
    game.restart(), game.reset()
    assert heard == [game] * 7
    stop(), stop(), game.flag(0, 0)
    assert len(heard) == 7


def test_a_failing_subscriber_is_logged_and_stops_nothing(caplog):
    game, heard = Game(), []
    game.subscribe(lambda game: 1 / 0)
    game.subscribe(heard.append)
    assert game.flag(0, 0)
    assert heard == [game]
    assert "ZeroDivisionError" in caplog.text


def test_a_subscriber_can_answer_every_move_with_another():
    game = Game(rows=50, cols=60, mines=1)
    cells = iter(np.ndindex(game.shape))
    game.subscribe(lambda game: (cell := next(cells, None)) and game.flag(*cell))
    game.pause()
    assert game.flags.all()


def test_moves_from_several_threads_all_count():
    game = Game(rows=8, cols=500, mines=1)
    with ThreadPoolExecutor(8) as pool:
        list(
            pool.map(
                lambda row: [game.flag(row, col) and game.view for col in range(500)], range(8)
            )
        )
    assert (len(game.moves), game.flags.all()) == (4000, True)


@pytest.mark.parametrize("name", ["view", "revealed", "flags", "mines", "counts"])
def test_arrays_are_read_only(name):
    array = getattr(Game(), name)
    with pytest.raises(ValueError, match="read-only"):
        array[0, 0] = 1
    with pytest.raises(ValueError, match="WRITEABLE"):
        array.flags.writeable = True


def test_moves_copy_nothing_unless_an_array_is_kept():
    Game().reveal(0, 0)  # so that imports are not counted
    game = Game(rows=2000, cols=3000, mines=1_200_000, seed=1)
    tracemalloc.start()
    try:
        game.reveal(900, 900)
        assert game.view[900, 900] == 0
        game.flag(0, 0), game.undo(), game.undo(), game.redo()
        game.reveal(*np.argwhere(game.mines[:9, :9])[0])
        assert game.status == "lost"
        assert tracemalloc.get_traced_memory()[1] < 300_000
    finally:
        tracemalloc.stop()
