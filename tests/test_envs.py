import warnings
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics
from scipy import stats

from ipymines import Game, MinesError, review

NAME = "ipymines.envs:Minesweeper-v0"


@pytest.mark.parametrize("mode", [None, "ansi", "rgb_array"])
def test_it_passes_gymnasiums_own_checks(mode):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(NAME, level="expert", render_mode=mode).unwrapped)


@pytest.mark.parametrize("first_click", ["open", "safe", "any"])
@pytest.mark.parametrize("size", [(9, 9, 10), (1, 7, 2), (6, 1, 1), (3, 4, 6), (12, 20, 9)])
def test_every_step_is_a_games_move(size, first_click):
    rows, cols, mines = size
    envs = gymnasium.make_vec(NAME, 16, rows=rows, cols=cols, mines=mines, first_click=first_click)
    random, twins, ends = np.random.default_rng(0), [None] * 16, Counter()
    envs.reset(seed=0)
    for _ in range(80):
        actions = random.integers(rows * cols, size=16)
        for at, twin in enumerate(twins):  # mostly safe cells, so that some games are won
            if twin and twin.status == "playing" and random.random() < 0.9:
                actions[at] = random.choice(np.flatnonzero(~twin.mines & ~twin.revealed))
        views, rewards, over, truncated, info = envs.step(actions)
        assert views in envs.observation_space
        assert not truncated.any()
        np.testing.assert_array_equal(info["action_mask"], envs.action_masks())
        for at, twin in enumerate(twins):
            if twin and twin.status != "playing":
                twins[at] = None
                assert (views[at].max(), rewards[at], over[at]) == (-1, 0, False)
                continue
            cell, game = divmod(actions[at], cols), envs.to_game(at)
            move = (twin := twin or Game(game.board)).reveal(*cell)
            if not twins[at] and first_click != "any":
                roomy = rows * cols - len(twin.neighbours(*cell)) > mines and first_click == "open"
                assert views[at][cell] == 0 if roomy else views[at][cell] >= 0
            twins[at], won = twin, twin.status == "won"
            np.testing.assert_array_equal(views[at], np.where(twin.revealed, twin.counts, -1))
            assert rewards[at] == (move.opened if move else 0) / (rows * cols - mines) + won
            assert (over[at], info["won"][at]) == (twin.status != "playing", won)
            assert (str(game), game.mine_count) == (str(twin), mines)
            ends[twin.status] += 1
    assert ends["won"] > 0 < ends["lost"]


def test_layouts_are_equally_likely_and_a_seed_repeats_them():
    def dealt(seed):
        envs = gymnasium.make_vec(NAME, 1400, rows=3, cols=4, mines=2)
        envs.reset(seed=seed)
        envs.step(np.zeros(1400, int))
        return [envs.to_game(at).board for at in range(1400)]

    counts = Counter(boards := dealt(1))
    assert (len(counts), boards == dealt(1), boards == dealt(2)) == (28, True, False)
    assert stats.chisquare(list(counts.values())).pvalue > 1e-3


def test_an_illegal_action_earns_nothing_and_cannot_go_on_for_ever():
    env = gymnasium.make(NAME, rows=4, cols=4, mines=9, first_click="safe")
    env.reset(seed=0)
    before, *_, info = env.step(5)
    assert env.action_space.sample(info["action_mask"]) != 5
    for count, action in enumerate([5, -1, 16, 10**9] * 4, 1):
        view, *rest, _ = env.step(action)
        assert ((view == before).all(), *rest) == (True, 0, False, count == 16)
    assert review(env.unwrapped.to_game()).verdict.tolist() == ["safe"]
    with pytest.raises(MinesError, match=r"row \* cols \+ col"):
        env.step((1, 2))
    with pytest.raises(TypeError, match="no option 'no_guess'"):
        gymnasium.make(NAME, no_guess=True)
    with pytest.raises(MinesError, match="one whole number"):
        gymnasium.make_vec(NAME, 2).reset(seed=[1, 2])


def test_vector_wrappers_and_a_step_limit_work():
    envs = gymnasium.make_vec(NAME, 3, max_episode_steps=2, render_mode="ansi")
    envs = DictInfoToList(RecordEpisodeStatistics(envs))
    envs.reset(seed=0)
    first = envs.step([0, 0, 0])[1]
    *_, truncated, infos = envs.step([0, 0, 0])
    assert (truncated.all(), infos[2]["episode"]["r"], envs.render()[0][0]) == (True, first[2], ".")
