"""Many games played by one strategy, on any number of workers."""

import warnings
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar

import numpy as np

from ipymines.analysis._seeds import seeds_of
from ipymines.analysis._trial import Outcome, Trial
from ipymines.analysis._workers import checked_workers, in_order, progress_bar
from ipymines.board import Board, needed, resolve_seed, table_of, whole_number
from ipymines.game import FirstClick, Strategy

if TYPE_CHECKING:
    import pandas as pd

_Result = TypeVar("_Result")
MAX_GAMES = 100_000_000


def simulate(
    level: str | Board | None = None,
    games: SupportsIndex = 1000,
    *,
    strategy: Strategy = "best",
    start: tuple[SupportsIndex, SupportsIndex] | None = None,
    seed: SupportsIndex | None = 0,
    n_jobs: SupportsIndex | None = None,
    progress: bool = True,
    rows: SupportsIndex | None = None,
    cols: SupportsIndex | None = None,
    mines: SupportsIndex | None = None,
    first_click: FirstClick | None = None,
    no_guess: bool = False,
    **rules: Any,
) -> "pd.DataFrame":
    """Play many games by one strategy, and return a table with a row for each.

    An interrupt returns the games finished so far, with a warning.

    Parameters
    ----------
    level : str or Board, optional
        As for `Game`. A given board is played as it is in every game.
    games : int, default 1000
        How many games. More games only add rows at the end.
    strategy : {"best", "fast"} or callable, default "best"
        As for `Game.autoplay`. For results that can be repeated, its answers must depend on the
        game alone.
    start : (int, int), optional
        The first click. By default the strategy chooses it.
    seed : int or None, default 0
        Gives every strategy the same games, on any number of workers. None draws one.
    n_jobs : int, optional
        How many workers, or -1 for one on each core. The default is 1, unless
        `joblib.parallel_config` says otherwise.
    progress : bool, default True
        Whether to show a progress bar, if the games take more than a moment.
    rows, cols, mines, first_click, no_guess, **rules
        `Game`'s other arguments, with the same defaults.

    Returns
    -------
    pandas.DataFrame
        seed
            Replays the game, with `Game(level, seed=seed)`. It is missing for a given board.
        won
            Whether the game was won.
        moves
            The cells that were clicked.
        guesses
            The moves that were not provably safe. A protected first click is safe.
        bbbv
            The board's 3BV.

    Raises
    ------
    MinesError
        If a strategy raises, or chooses anything but a covered cell. It names the game's seed.

    Examples
    --------
    >>> from ipymines import Game
    >>> results = simulate("beginner", 20, strategy="fast", progress=False)
    >>> first = results.iloc[0]
    >>> game = Game("beginner", seed=first.seed)
    >>> game.autoplay("fast"), bool(first.won)
    ('won', True)
    """
    count, workers = whole_number("games", games, 0, MAX_GAMES), checked_workers(n_jobs)
    options = dict(level=level, rows=rows, cols=cols, mines=mines, **rules)
    options.update(first_click=first_click, no_guess=no_guess)
    trial = Trial.checked(simulate, options, strategy, start, seed)
    pandas, series = needed("pandas", "simulate"), seeds_of(resolve_seed(seed), count)
    jobs = enumerate(map(int, series))
    outcomes = played(trial.play, jobs, count, workers, progress, "simulate")
    seeds = pandas.array([None] * count, dtype="Int64") if isinstance(level, Board) else series
    won, *others = np.array(outcomes, dtype=np.int64).reshape(-1, len(Outcome._fields)).T
    columns = dict(zip(Outcome._fields, [won.astype(bool), *others], strict=True))
    return table_of({"seed": seeds[: len(outcomes)], **columns}, "simulate").rename_axis("game")


def played(
    play: Callable[..., _Result],
    jobs: Iterable[tuple[Any, ...]],
    count: int,
    workers: int | None,
    progress: bool,
    name: str,
) -> list[_Result]:
    """Return the results of some games, or after an interrupt the first ones, with a warning."""
    results: list[_Result] = []
    try:
        with (
            progress_bar(count, "game", progress) as bar,
            closing(in_order(play, jobs, workers, name)) as pending,
        ):
            for result in pending:
                results.append(result)
                bar.update()
    except KeyboardInterrupt:
        message = f"interrupted: the table holds the first {len(results):,} of {count:,} games"
        warnings.warn(message, stacklevel=3)
    return results
