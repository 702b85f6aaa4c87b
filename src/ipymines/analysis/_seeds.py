"""Random streams for a series of boards or games. Their results may never change."""

import numpy as np
from numpy.typing import NDArray

from ipymines.board import SEED_BITS, Purpose


def series_stream(seed: int, purpose: Purpose) -> "np.random.PCG64":
    """Return a stream that shares nothing with those of the single game of this seed."""
    return np.random.PCG64(np.random.SeedSequence(seed, spawn_key=(purpose.value, 0)))


def seeds_of(seed: int, count: int) -> NDArray[np.int64]:
    """Return the first seeds of a series.

    They are drawn, not counted up, so that the series of seeds 0 and 1 do not overlap.
    """
    words = series_stream(seed, Purpose.NEXT_SEED).random_raw(count)
    return (words >> np.uint64(64 - SEED_BITS)).astype(np.int64)
