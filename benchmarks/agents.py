"""The batched environment beside Jumanji's, and the rest of what agents need.

Jumanji is not among the tests' packages: `make bench` installs it.
"""

import statistics
import time

import gymnasium
import jax
import numpy as np
from jumanji.environments.logic.minesweeper import Minesweeper
from jumanji.environments.logic.minesweeper.generator import UniformSamplingGenerator
from jumanji.wrappers import VmapAutoResetWrapper

from benchmarks.report import heading, row
from ipymines import Game, sample_positions, solver
from ipymines.board import LEVELS

BOARDS, STEPS = 1024, 60
RANDOM = np.random.default_rng(0)


def covered_cells(masks):
    return (RANDOM.random(masks.shape, np.float32) * masks).argmax(axis=1)


def ours(level):
    """Yield, for each step, its processor time and the moves that it made."""
    envs = gymnasium.make_vec("ipymines.envs:Minesweeper-v0", BOARDS, level=level)
    _, info = envs.reset(seed=0)
    ended = np.zeros(BOARDS, bool)
    while True:
        actions, moves = covered_cells(info["action_mask"]), BOARDS - ended.sum()
        began = time.process_time()
        _, _, ended, _, info = envs.step(actions)
        yield time.process_time() - began, moves


def theirs(level):
    size = LEVELS[level]
    envs = VmapAutoResetWrapper(Minesweeper(UniformSamplingGenerator(*size)))
    step = jax.jit(envs.step)
    state, last = jax.jit(envs.reset)(jax.random.split(jax.random.key(0), BOARDS))
    while True:
        cells = covered_cells(np.asarray(last.observation.action_mask).reshape(BOARDS, -1))
        actions = jax.numpy.asarray(np.stack(np.divmod(cells, size.cols), axis=1))
        began = time.process_time()
        state, last = jax.block_until_ready(step(state, actions))
        yield time.process_time() - began, BOARDS


def steps(level):
    def rate(play):
        seconds, moves = np.sum([next(play) for _ in range(STEPS)], axis=0)
        return moves / seconds

    plays = ours(level), theirs(level)
    rates = [[rate(play) for play in plays] for _ in range(6)][1:]
    own, peer = map(statistics.median, zip(*rates, strict=True))
    work = f"Moves a CPU second on 1,024 {level.title()} boards, against Jumanji"
    row(work, f"{own / peer:.1f}× ({own:,.0f} against {peer:,.0f})")


def positions():
    def by_hand(count):
        seed = 0
        while count > 0:
            game = Game("expert", seed=(seed := seed + 1))
            game.reveal(3, 3)
            while game.status == "playing":
                game.reveal(*divmod(np.nanargmin(game.probabilities()), 30))
                count -= 1

    def seconds(work, *arguments, **options):
        began = time.process_time()
        work(*arguments, **options)
        return time.process_time() - began

    loop = seconds(by_hand, 20_000)
    own, guesses = (
        seconds(sample_positions, "expert", 20_000, kind=kind, seed=0, progress=False)
        for kind in ("any", "guess")
    )
    row(
        "`sample_positions` of 20,000 Expert positions, against a loop over `Game`",
        f"{loop / own:.1f}× as fast ({own:.1f} against {loop:.1f} s); "
        f"{guesses:.0f} s if each must need a guess",
    )
    position = Game("expert", seed=1, no_guess=True)
    position.autoplay("fast")
    position = position.after(len(position.moves) // 2).position
    taken = seconds(solver.layouts, position, 10_000)
    one = seconds(lambda: [solver.layouts(position) for _ in range(100)]) * 100
    row(
        "`layouts`: 10,000 of an Expert position at once, against one by one",
        f"{one / taken:.0f}× as fast ({taken:.2f} s)",
    )


if __name__ == "__main__":
    heading("numpy", "gymnasium", "jumanji", "jax")
    steps("beginner")
    steps("expert")
    positions()
