"""Many random layouts at once. A seed must give the same ones for ever."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ipymines.analysis._seeds import seeds_of, series_stream
from ipymines.board import (
    MAX_ARRAY_BYTES,
    Mask,
    Purpose,
    random_layout,
    resolve_seed,
    resolve_size,
    whole_number,
)

_INDEX_BITS = 12
"""Boards whose cells this many bits can count are dealt side by side, and others one by one."""
_CELLS_A_BATCH = 1 << 19
"""About what stays in a processor's cache. The results do not depend on it."""


def sample(
    level: str | None = None,
    n: SupportsIndex = 1,
    *,
    rows: SupportsIndex | None = None,
    cols: SupportsIndex | None = None,
    mines: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
) -> NDArray[np.bool_]:
    """Deal many boards, on which every layout with that many mines is equally likely.

    Parameters
    ----------
    level : str, optional
        "small", "beginner" (the default), "relaxed", "intermediate", "expert" or "million".
    n : int, default 1
        How many boards. They take a byte a cell, and may take up to 4 GiB.
    rows, cols, mines : int, optional
        A custom size, instead of a level.
    seed : int, optional
        From 0 to 2**53 - 1. A seed deals the same boards on every platform and release, and a
        larger `n` only adds boards at the end.

    Returns
    -------
    numpy.ndarray
        A new bool array of shape `(n, rows, cols)`, which is True on mines.

    Examples
    --------
    >>> boards = sample("expert", 3, seed=0)
    >>> boards.shape, boards.sum(axis=(1, 2)).tolist()
    ((3, 16, 30), [99, 99, 99])
    """
    size = resolve_size(level, rows, cols, mines)
    cells = size.rows * size.cols
    count = whole_number(f"n for {size.rows}×{size.cols} boards", n, 0, MAX_ARRAY_BYTES // cells)
    seed = resolve_seed(seed)
    boards = np.zeros((count, size.rows, size.cols), dtype=bool)
    if cells > 1 << _INDEX_BITS:
        for board, own_seed in zip(boards, seeds_of(seed, count).tolist(), strict=True):
            board[...] = random_layout(size, own_seed)
        return boards
    stream, step = series_stream(seed, Purpose.LAYOUT), _CELLS_A_BATCH // cells
    rarer = min(size.mines, cells - size.mines)
    for start in range(0, count, step):
        _choose(boards[start : start + step].reshape(-1, cells), rarer, stream)
    return boards if rarer == size.mines else np.logical_not(boards, out=boards)


def _choose(boards: Mask, count: int, stream: "np.random.PCG64") -> None:
    """Set `count` uniformly chosen cells in each row, by Floyd's algorithm on all rows at once.

    Each step admits one more cell, and picks among those admitted. If the pick is taken, the
    newcomer is set instead. Nothing is ever drawn again, so each board has its own run of words.
    """
    cells = boards.shape[1]
    words = stream.random_raw((len(boards), count))
    # Scaling 52 random bits to a range favours no cell by more than one part in 2**40.
    words >>= np.uint64(_INDEX_BITS)
    words *= np.arange(cells - count + 1, cells + 1, dtype=np.uint64)
    words >>= np.uint64(64 - _INDEX_BITS)
    picks = np.add(words.view(np.int64).T, np.arange(0, boards.size, cells), order="C")
    flat = boards.reshape(-1)
    for newcomer, picked in enumerate(picks, cells - count):
        boards[:, newcomer] = flat.take(picked)
        flat[picked] = True
