"""Many games played by one strategy, on any number of workers."""

import inspect
import pickle
import warnings
from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import repeat
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np

from ipymines.analysis._seeds import seeds_of
from ipymines.analysis._trial import Outcome, Trial
from ipymines.board import (
    Board,
    MinesError,
    cell_on,
    needed,
    resolve_seed,
    show,
    switch,
    table_of,
    whole_number,
)
from ipymines.game import Bot, FirstClick, Game, Strategy, engine_of

if TYPE_CHECKING:
    import pandas as pd

_MAX_GAMES = 100_000_000
_MAX_JOBS = 100_000
_QUIET_SECONDS = 0.5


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
        A function gets a `Position` and returns the `(row, col)` to reveal. For results that can
        be repeated, its answer must depend on the position alone.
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
    >>> results = simulate("beginner", 20, strategy="fast", progress=False)
    >>> first = results.iloc[0]
    >>> game = Game("beginner", seed=first.seed)
    >>> game.autoplay("fast"), bool(first.won)
    ('won', True)
    """
    count = whole_number("games", games, 0, _MAX_GAMES)
    workers, progress = _workers(n_jobs), switch("progress", progress)
    if unknown := rules.keys() - inspect.signature(Game).parameters.keys():
        raise TypeError(
            f"simulate has no option {min(unknown)!r}. Its own are games, strategy, start, seed, "
            "n_jobs and progress, and it takes Game's"
        )
    options = dict(level=level, rows=rows, cols=cols, mines=mines, **rules)
    options.update(first_click=first_click, no_guess=no_guess)
    series, given = resolve_seed(seed), isinstance(level, Board)
    # Bad arguments should fail here, not in a worker. A given board refuses all but a default seed.
    probe = Game(**options, seed=None if given and not seed else series)
    Bot(engine_of(probe), strategy)
    trial = Trial(options, strategy, _first_cell(start, probe.shape))
    from tqdm.auto import tqdm

    pandas = needed("pandas", "simulate")

    seeds = pandas.array([None] * count, dtype="Int64") if given else seeds_of(series, count)
    pending = _outcomes(trial, repeat(None, count) if given else map(int, seeds), workers)
    outcomes: list[Outcome] = []
    bar = tqdm(total=count, unit="game", leave=False, delay=_QUIET_SECONDS, disable=not progress)
    try:
        with bar, closing(pending):
            for outcome in pending:
                outcomes.append(outcome)
                bar.update()
    except KeyboardInterrupt:
        message = f"interrupted: the table holds the first {len(outcomes):,} of {count:,} games"
        warnings.warn(message, stacklevel=2)
    won, *others = np.array(outcomes, dtype=np.int64).reshape(-1, len(Outcome._fields)).T
    columns = dict(zip(Outcome._fields, [won.astype(bool), *others], strict=True))
    return table_of({"seed": seeds[: len(outcomes)], **columns}, "simulate").rename_axis("game")


def _outcomes(
    trial: Trial, seeds: Iterable[int | None], workers: int | None
) -> Generator[Outcome, None, None]:
    """Yield outcomes in order. Losses end sooner, so the first to finish are no fair sample."""
    joblib = needed("joblib", "simulate")
    streams = joblib.parallel.get_active_backend()[0].supports_return_generator
    parallel = joblib.Parallel(workers, return_as="generator" if streams else "list")
    play = joblib.delayed(trial.play)
    try:
        yield from parallel(play(number, seed) for number, seed in enumerate(seeds))
    except pickle.PicklingError as error:
        raise MinesError(
            f"the strategy {show(trial.strategy)} cannot be sent to other processes: it uses "
            "something that does not pickle, such as a widget or a file; drop that, or use n_jobs=1"
        ) from error


def _workers(n_jobs: object) -> int | None:
    if n_jobs is None:
        return None
    if not (workers := whole_number("n_jobs", n_jobs, -_MAX_JOBS, _MAX_JOBS)):
        raise MinesError("n_jobs must be a number of workers, or -1 for one on each core, not 0")
    return workers


def _first_cell(start: Any, shape: tuple[int, int]) -> tuple[int, int] | None:
    if start is None:
        return None
    try:
        row, col = start
    except (TypeError, ValueError):
        raise MinesError(f"start must be a cell, as (row, col), not {show(start)}") from None
    try:
        return cell_on(shape, row, col)
    except MinesError as error:
        raise MinesError(f"start must be a cell of the board: {error}") from None
