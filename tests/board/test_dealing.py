import hashlib
import itertools
import math
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from ipymines import Board, Game, MinesError
from ipymines.board import _layouts
from tests.support.games import assert_shows


def digest(board):
    return hashlib.sha256(board.to_text().encode()).hexdigest()[:16]


@pytest.mark.parametrize(
    ("names", "shape", "mines"),
    [
        (["small"], (8, 8), 10),
        (["beginner", "Easy", None], (9, 9), 10),
        (["relaxed"], (16, 16), 10),
        (["intermediate", "medium", "NORMAL"], (16, 16), 40),
        (["Expert", "hard"], (16, 30), 99),
        (["million"], (1000, 1000), 130_000),
    ],
)
def test_levels(names, shape, mines):
    for name in names:
        board = Board.random(name)
        assert (board.shape, board.mine_count, board.mines.sum()) == (shape, mines, mines)


def test_every_count_of_mines_is_dealt_exactly():
    for mines in range(7 * 43):
        assert Board.random(rows=7, cols=43, mines=mines, seed=mines).mines.sum() == mines


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"level": "expret"}, "one of 'small', .*'million', not 'expret'"),
        ({"level": 9}, "not 9"),
        ({"level": "expert", "mines": 5}, "not both: got 'expert' and mines=5"),
        ({"rows": 5, "cols": 5}, "needs rows, cols and mines, but got only rows=5, cols=5"),
        ({"rows": 0, "cols": 5, "mines": 1}, "rows must be .* from 1 to 10,000, not 0"),
        ({"rows": 5, "cols": 5.5, "mines": 1}, "cols must be a whole number .* not 5.5"),
        ({"seed": np.float32(2**30)}, "seed must be a whole number"),  # it may have been rounded
        ({"rows": 5, "cols": "5", "mines": 1}, "not '5'"),
        ({"rows": True, "cols": 5, "mines": 1}, "not True"),
        ({"rows": 2, "cols": 3, "mines": 6}, "mines on a 2×3 board .* from 0 to 5, not 6"),
        ({"seed": -1}, "seed must be"),
        ({"seed": 2**53}, "seed must be"),
        ({"seed": 10**5000}, "not a number of 16,610 bits"),
    ],
)
@pytest.mark.parametrize("make", [Board.random, Game])
def test_a_bad_size_or_seed_says_what_would_work(make, arguments, message):
    with pytest.raises(MinesError, match=message):
        make(**arguments)


def test_small_numpy_integers_do_not_overflow():
    board = Board.random(rows=np.int8(100), cols=np.uint8(200), mines=np.int16(9), seed=np.uint8(1))
    assert board == Board.random(rows=100, cols=200, mines=9, seed=1)


def assert_uniform(layouts, possible):
    seen = Counter(layouts)
    assert len(seen) == possible
    assert stats.chisquare(list(seen.values())).pvalue > 0.001


@pytest.mark.parametrize("mines", [1, 3, 4, 6])
def test_every_layout_is_equally_likely(mines):
    deals = (Board.random(rows=2, cols=4, mines=mines, seed=seed) for seed in range(6000))
    assert_uniform(map(Board.to_text, deals), math.comb(8, mines))


@pytest.mark.parametrize(
    ("first_click", "shape", "mines", "free"),
    [("open", (2, 5), 3, 6), ("safe", (2, 4), 3, 7), ("safe", (3, 50), 148, 149)],
)
def test_every_layout_that_spares_the_first_click_is_equally_likely(
    first_click, shape, mines, free
):
    def deal(seed):
        game = Game(rows=shape[0], cols=shape[1], mines=mines, seed=seed, first_click=first_click)
        game.reveal(0, 0)
        return game.board.to_text()

    assert_uniform(map(deal, range(5000)), math.comb(free, mines))


def test_no_part_of_a_large_board_is_favoured():
    total = sum(Board.random("million", seed=seed).mines.astype(int) for seed in range(20))
    for blocks in (total.sum(axis=0), total.sum(axis=1), total.reshape(-1, 8).sum(axis=0)):
        assert stats.chisquare(blocks).pvalue > 0.001


def test_the_mean_3bv_is_the_published_one():
    values = [Board.random("expert", seed=seed).stats.bbbv for seed in range(2000)]
    assert np.mean(values) == pytest.approx(173.6, abs=4 * 19.4 / math.sqrt(2000))


def test_a_deal_does_not_depend_on_how_many_words_are_drawn_at_a_time(monkeypatch):
    sizes = itertools.product([3, 40], [17, 300], [1, 25, 50])
    calls = [{"rows": r, "cols": c, "mines": m, "seed": m} for r, c, m in sizes]
    expected = [Board.random(**call) for call in calls]
    monkeypatch.setattr(_layouts, "_MAX_DRAWS", 1)
    assert [Board.random(**call) for call in calls] == expected


# Users have these seeds written down. If a test below fails, mend the code and not the test.


def test_golden_layout():
    assert_shows(
        Board.random(rows=4, cols=9, mines=8, seed=1),
        """
        ...*....*
        .*....*.*
        ....*...*
        ......*..
        """,
    )


@pytest.mark.parametrize(
    ("size", "seed", "dealt", "after_click", "next_seed"),
    [
        ((9, 9, 10), 0, "9d1ffbc2e3264509", "5700361cdeb2d5e0", 7550475259150609),
        ((16, 30, 99), 7, "4bb207bcf896ed5f", "898673f3dd0ce60b", 5692948367585599),
        ((16, 30, 99), 9007199254740991, "062b438cb8bdb890", "a86879e2fc92be85", 4301296178308198),
        ((11, 13, 120), 3, "9fc6f30e793e2b4f", "d0dd517896c5afb7", 500933989252301),
        ((40, 50, 1985), 4, "00a8bdedf6781408", "463845e7c0a198d9", 763350791681942),
        ((1000, 1000, 130000), 1, "b2b6db74fadc68ce", "5ef55c30db1e7bc8", 2100193370416790),
    ],
)
def test_golden_seeds(size, seed, dealt, after_click, next_seed):
    game = Game(rows=size[0], cols=size[1], mines=size[2], seed=seed)
    assert digest(game.board) == dealt
    game.reveal(3, 4)
    assert digest(game.board) == after_click
    game.reset()
    assert game.seed == next_seed


def test_whole_floats_are_taken_as_a_table_gives_them():
    seed = 2**53 - 1
    game = Game(rows=np.float32(5), cols=6.0, mines=3.0, seed=np.float64(seed))
    assert (game.shape, game.seed, game.reveal(1.0, 2.0).col) == ((5, 6), seed, 2)
