"""How often the strategies win on Expert, and how fast they play through `Game.autoplay`."""

import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from scipy.stats import binomtest

from benchmarks.report import heading, row
from ipymines import Game

# The strategies' constants were chosen on other deals than these.
FIRST_SEED = 1_000_000
CHUNK = 250


def play(strategy, first_click, first_seed):
    Game("expert").autoplay(strategy)  # for the imports
    start = time.process_time()
    wins = sum(
        Game("expert", seed=seed, first_click=first_click).autoplay(strategy) == "won"
        for seed in range(first_seed, first_seed + CHUNK)
    )
    return wins, time.process_time() - start


def measure(strategy, first_click, games):
    seeds = range(FIRST_SEED, FIRST_SEED + games, CHUNK)
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        chunks = pool.map(partial(play, strategy, first_click), seeds)
        wins, seconds = map(sum, zip(*chunks, strict=True))
    games = len(seeds) * CHUNK
    low, high = binomtest(wins, games).proportion_ci(method="wilson")
    measured = (
        f"{wins / games:.2%} of {games:,} ({low:.2%} to {high:.2%}), "
        f"{games / seconds:.0f} games a CPU second"
    )
    row(f'`"{strategy}"`, `first_click="{first_click}"`', measured)


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 50_000
    heading("numpy", "scipy")
    measure("fast", "safe", games)
    measure("best", "safe", games)
    measure("best", "open", games)
