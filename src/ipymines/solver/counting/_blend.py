"""Combines thousands of independent tallies, whose counts would overflow any float.

Weighting every layout by `tilt ** mines` changes no probability, because all have the same total.
With the tilt that makes that total the average, each tally becomes an ordinary distribution whose
bulk is where it matters, and floats lose nothing that counts.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
_NEGLIGIBLE = 1e-290


class _Spread(NamedTuple):
    """A distribution over numbers of mines, without the tails that underflow."""

    fewest: int
    chances: Floats

    @classmethod
    def of(cls, fewest: int, chances: Floats) -> "_Spread":
        chances = chances / chances.max()
        kept = np.flatnonzero(chances > _NEGLIGIBLE)
        return cls(fewest + int(kept[0]), chances[kept[0] : kept[-1] + 1])


def logs_of(counts: list[int]) -> Floats:
    """Return the logarithms of whole numbers of any size."""
    return np.array([math.log(count) if count else -math.inf for count in counts])


def blend(logs: list[Floats], room: int, mines: int) -> tuple[list[Floats], float] | None:
    """Return the chances that each tally uses 0, 1, 2… spare mines, and the interior's density.

    `logs` are the logarithms of each tally's layouts, `room` is the interior's size, and `mines`
    the spare mines that all share. The result is None if no layout has that many.
    """
    if not 0 <= mines <= room + sum(len(log) - 1 for log in logs):
        return None
    if not logs:
        return [], mines / max(room, 1)
    tilt = _log_tilt(logs, room, mines)
    tilted = (log + tilt * np.arange(len(log)) for log in logs)
    # A tree of sums gives every tally the sum of all the others in near linear time.
    levels = [[_Spread.of(0, np.exp(log - log.max())) for log in tilted]]
    while len(levels[-1]) > 1:
        below = levels[-1]
        levels.append([_sum(*below[at : at + 2]) for at in range(0, len(below), 2)])
    (whole,) = levels.pop()
    inside = mines - whole.fewest - np.arange(len(whole.chances))
    if not (possible := (inside >= 0) & (inside <= room)).any():
        return None
    # Going from n mines inside to n - 1 multiplies the ways to place them by n / (room - n + 1).
    upper = inside[possible][:-1]
    log_ways = np.concatenate(([0], np.cumsum(np.log(upper / (room - upper + 1)) - tilt)))
    rest = np.zeros_like(whole.chances)
    rest[possible] = np.exp(log_ways - log_ways.max())
    joint = whole.chances * rest
    if not joint.any():
        return None
    mined, clear = joint @ inside, joint @ (room - inside)

    spreads, rests = [whole], [rest]
    for level in reversed(levels):
        rests = [_rest_for(level, at, spreads[at // 2], rests[at // 2]) for at in range(len(level))]
        spreads = level
    shares = [np.zeros(len(log)) for log in logs]
    for share, spread, rest in zip(shares, spreads, rests, strict=True):
        joint = spread.chances * rest
        share[spread.fewest : spread.fewest + len(joint)] = joint / joint.sum()
    return shares, float(mined / (mined + clear)) if room else 0.0


def _sum(first: _Spread, second: _Spread | None = None) -> _Spread:
    if second is None:
        return first
    return _Spread.of(first.fewest + second.fewest, np.convolve(first.chances, second.chances))


def _rest_for(level: list[_Spread], at: int, parent: _Spread, rest: Floats) -> Floats:
    """Return the weight of everything else, for each number of mines in one node of the tree."""
    if at ^ 1 == len(level):
        return rest
    own, other = level[at], level[at ^ 1]
    padded = np.zeros(len(own.chances) + len(other.chances) - 1)
    start = parent.fewest - own.fewest - other.fewest
    padded[start : start + len(rest)] = rest
    weights: Floats = np.correlate(padded, other.chances)
    return weights / float(weights.max())


def _log_tilt(logs: list[Floats], room: int, mines: int) -> float:
    """Find, by bisection, the tilt at which the mines to be expected are the mines there are."""
    lengths = [len(log) for log in logs]
    starts = np.cumsum([0, *lengths[:-1]])
    joined = np.concatenate(logs)
    used = np.arange(len(joined)) - np.repeat(starts, lengths)
    low, high = -40.0, 40.0
    for _ in range(24):
        tilt = (low + high) / 2
        tilted = joined + tilt * used
        weights = np.exp(tilted - np.repeat(np.maximum.reduceat(tilted, starts), lengths))
        means = np.add.reduceat(weights * used, starts) / np.add.reduceat(weights, starts)
        if means.sum() + room / (1 + np.exp(-tilt)) < mines:
            low = tilt
        else:
            high = tilt
    return tilt
