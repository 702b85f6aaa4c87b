"""Several strategies on the very same games."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np

from ipymines.analysis._seeds import seeds_of
from ipymines.analysis._simulate import MAX_GAMES, played
from ipymines.analysis._trial import Trial
from ipymines.analysis._workers import checked_workers
from ipymines.board import Mask, MinesError, needed, resolve_seed, show, whole_number
from ipymines.game import Game, Strategy, checked_strategy, engine_of

if TYPE_CHECKING:
    import pandas as pd

_Z = 1.959963984540054  # 95% of a normal distribution lies within so many deviations
_COLUMNS = ["strategy", "rows", "cols", "mines", "games", "win_rate", "low", "high"]
_PAIRED = ["difference", "difference_low", "difference_high"]


def compare_strategies(
    strategies: Mapping[Any, Strategy],
    level: Any = None,
    games: SupportsIndex = 1000,
    *,
    start: tuple[SupportsIndex, SupportsIndex] | None = None,
    seed: SupportsIndex | None = 0,
    n_jobs: SupportsIndex | None = None,
    progress: bool = True,
    rows: Any = None,
    cols: Any = None,
    mines: Any = None,
    **rules: Any,
) -> "pd.DataFrame":
    """Have several strategies play the same layouts from the same first cell, and compare them.

    An interrupt returns what all of them have finished so far, with a warning.

    Parameters
    ----------
    strategies : dict
        Each strategy by its name. The others are compared with the first.
    level, rows, cols, mines
        As for `Game`. Lists are swept, in every combination.
    games : int, default 1000
        For each strategy and setting.
    start : (int, int), optional
        Everyone's first click. By default it is that of the built-in strategies.
    seed, n_jobs, progress, **rules
        As for `simulate`.

    Returns
    -------
    pandas.DataFrame
        A row for each setting and strategy: `strategy`, `rows`, `cols`, `mines`, `games`; its
        `win_rate` with a 95% interval from `low` to `high`; and the `difference` from the first
        strategy's rate, with a paired 95% interval from `difference_low` to `difference_high`.

    Examples
    --------
    >>> table = compare_strategies(dict(a="fast", b="fast"), rows=5, cols=5, mines=[2, 4])
    >>> table[["strategy", "mines", "difference"]].values.tolist()
    [['a', 2, 0.0], ['b', 2, 0.0], ['a', 4, 0.0], ['b', 4, 0.0]]
    """
    if not isinstance(strategies, Mapping) or not strategies:
        raise MinesError(
            "strategies must be a dict of names, such as {'best': 'best', 'mine': my_strategy}, "
            f"not {show(strategies)}"
        )
    named = {name: checked_strategy(strategy) for name, strategy in strategies.items()}
    count, workers = whole_number("games", games, 1, MAX_GAMES), checked_workers(n_jobs)
    swept = {"level": level, "rows": rows, "cols": cols, "mines": mines}
    trials, sizes = [], []
    for values in product(*(_values(*each) for each in swept.items())):
        options = dict(zip(swept, values, strict=True), **rules)
        trial = Trial.checked(compare_strategies, options, "best", start, seed)
        game = Game(**options)
        first = trial.start or engine_of(game).state.safe_start() or (0, 0)
        trials.append(replace(trial, start=first, counts_guesses=False))
        sizes.append((*game.shape, game.mine_count))
    pandas = needed("pandas", "compare_strategies")
    seeds = seeds_of(resolve_seed(seed), count).tolist()
    jobs = ((trial, named, *game) for trial in trials for game in enumerate(seeds))
    results = played(_wins, jobs, count * len(trials), workers, progress, "compare_strategies")
    table = []
    for size, at in zip(sizes, range(0, len(results), count), strict=False):
        wins = np.array(results[at : at + count]).T
        for place, (name, own) in enumerate(zip(named, wins, strict=True)):
            paired = paired_difference(own, wins[0]) if place else (0.0, 0.0, 0.0)
            table.append((name, *size, own.size, *win_rate(own), *paired))
    frame: pd.DataFrame = pandas.DataFrame(table, columns=[*_COLUMNS, *_PAIRED])
    return frame


def _values(name: str, given: Any) -> list[Any]:
    values = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not values:
        raise MinesError(f"{name} has no values to sweep")
    return values


def _wins(trial: Trial, strategies: dict[Any, Strategy], number: int, seed: int) -> list[bool]:
    wins = []
    for name, strategy in strategies.items():
        try:
            wins.append(replace(trial, strategy=strategy).play(number, seed).won)
        except MinesError as error:
            raise MinesError(f"with {show(name)}, {error}") from error.__cause__
    return wins


def win_rate(wins: Mask) -> tuple[float, float, float]:
    """Return the share of wins, and Wilson's 95% interval."""
    count, won = wins.size, int(wins.sum())
    middle = (won + _Z**2 / 2) / (count + _Z**2)
    half = _Z * math.sqrt(won * (count - won) / count + _Z**2 / 4) / (count + _Z**2)
    rate = won / count
    return rate, min(max(middle - half, 0), rate), max(min(middle + half, 1), rate)


def paired_difference(wins: Mask, others: Mask) -> tuple[float, float, float]:
    """Return the difference of two win rates on the same games, and a 95% interval.

    Only the games that one won and the other lost tell them apart. The interval is Bonett and
    Price's, which adds one such game on each side, and so holds even where there are few.
    """
    ahead, behind, count = int((wins > others).sum()), int((wins < others).sum()), wins.size
    more, less = (ahead + 1) / (count + 2), (behind + 1) / (count + 2)
    half = _Z * math.sqrt((more + less - (more - less) ** 2) / (count + 2))
    return (ahead - behind) / count, max(more - less - half, -1), min(more - less + half, 1)
