"""Positions from real play with their exact answers, to train a model on."""

from typing import Any, Literal, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ipymines.analysis._seeds import seeds_of
from ipymines.analysis._trial import Trial
from ipymines.analysis._workers import checked_workers, in_order, progress_bar
from ipymines.board import (
    HIDDEN,
    MAX_ARRAY_BYTES,
    MAX_LATTICE_CELLS,
    MinesError,
    choice,
    resolve_seed,
    resolve_size,
    whole_number,
)
from ipymines.game import Game, engine_of
from ipymines.solver.strategies import rounds

_BYTES_A_CELL = 10
_GAMES_A_JOB, _MOST_GAMES_AT_ONCE = 20, 20_000
_MOST_BARREN_GAMES = 5000


class Positions(NamedTuple):
    """Positions in the order of play. Each array has an entry for each."""

    views: NDArray[np.int8]
    """0 to 8 on an open cell, and -1 on a covered one."""
    mines: NDArray[np.bool_]
    probabilities: NDArray[np.float64]
    """What `solver.probabilities` gives: NaN on open cells."""
    game: NDArray[np.int64]
    """The game's number. Positions of one game are alike, so split a data set by this."""


def sample_positions(
    level: str | None = None,
    n: SupportsIndex = 1,
    *,
    kind: Literal["any", "guess"] = "any",
    seed: SupportsIndex | None = None,
    n_jobs: SupportsIndex | None = None,
    progress: bool = True,
    start: tuple[SupportsIndex, SupportsIndex] | None = None,
    rows: SupportsIndex | None = None,
    cols: SupportsIndex | None = None,
    mines: SupportsIndex | None = None,
    **rules: Any,
) -> Positions:
    """Collect positions from games played by "fast", with their mines and exact probabilities.

    A game gives a position before each round of moves, after the first click. A round opens all
    the safe cells that have been found, or makes one guess.

    Parameters
    ----------
    level, rows, cols, mines, **rules
        As for `Game`, with up to 4,096 cells.
    n : int, default 1
        How many positions. They take 10 bytes a cell, and may take up to 4 GiB.
    kind : {"any", "guess"}, default "any"
        "guess" keeps only positions with no safe cell.
    seed : int, optional
        Gives the same positions on any number of workers, within a release. A larger `n` only adds
        to the end.
    n_jobs, progress, start
        As for `simulate`.

    Returns
    -------
    named tuple
        `views`, `mines` and `probabilities`, of shape `(n, rows, cols)`, and each one's `game`.

    Examples
    --------
    >>> data = sample_positions("expert", 5, kind="guess", seed=0)
    >>> data.views.shape, bool(np.nanmin(data.probabilities) > 0)
    ((5, 16, 30), True)
    """
    size = resolve_size(level, rows, cols, mines)
    if (cells := size.rows * size.cols) > MAX_LATTICE_CELLS:
        raise MinesError(f"positions may have up to {MAX_LATTICE_CELLS:,} cells, not {cells:,}")
    count = whole_number("n", n, 0, MAX_ARRAY_BYTES // (_BYTES_A_CELL * cells))
    only_guesses = choice("kind", kind, ("any", "guess")) == "guess"
    workers, series = checked_workers(n_jobs), resolve_seed(seed)
    options = dict(level=None, **size._asdict(), **rules)
    trial = Trial.checked(sample_positions, options, "fast", start, series)
    if only_guesses and rules.get("no_guess"):
        raise MinesError("a no-guess game has no position of the kind 'guess'")
    found, done, games = _empty(count, size[:2]), 0, 0
    with progress_bar(count, "position", progress) as bar:
        while done < count:
            if not done and games >= _MOST_BARREN_GAMES:
                raise MinesError(f"{games:,} games had no such position; try more mines")
            # As many more games as the yield so far says, but only a few until that is known.
            wanted = min((count - done) * games // max(done, 1), 8 * games, _MOST_GAMES_AT_ONCE)
            firsts = range(games, games + wanted + 1, _GAMES_A_JOB)
            games = firsts[-1] + _GAMES_A_JOB
            seeds = seeds_of(series, games)
            jobs = (
                (trial, at, seeds[at : at + _GAMES_A_JOB].copy(), only_guesses) for at in firsts
            )
            for part in in_order(_collect, jobs, workers, "sample_positions"):
                taken = min(len(part.game), count - done)
                for whole, array in zip(list[Any](found), list[Any](part), strict=True):
                    whole[done : done + taken] = array[:taken]
                done += taken
                bar.update(taken)
    return found


def _empty(count: int, shape: tuple[int, ...]) -> Positions:
    grids: list[Any] = [np.empty((count, *shape), kind) for kind in (np.int8, bool, np.float64)]
    return Positions._make([*grids, np.empty(count, np.int64)])


def _collect(trial: Trial, first: int, seeds: NDArray[np.int64], only_guesses: bool) -> Positions:
    """Return the positions of some games, which is all that a worker runs."""
    rows = []
    for number, seed in enumerate(seeds.tolist(), first):
        game = Game(**trial.options, seed=seed)
        game.reveal(*trial.start or engine_of(game).state.safe_start() or (0, 0))
        if game.status == "playing":
            board = game.board
            for opened, chances in rounds(game.position, board, only_guesses=only_guesses):
                rows.append((np.where(opened, board.counts, HIDDEN), board.mines, chances, number))
    return (
        Positions._make(map(np.array, zip(*rows, strict=True))) if rows else _empty(0, game.shape)
    )
