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


class Blend(NamedTuple):
    """How the spare mines may be shared between some tallies and the interior."""

    lengths: list[int]
    levels: list[list[_Spread]]
    """A tree of sums, from the tallies up to their total. It keeps the work near linear."""
    rest: Floats
    """The weight of the interior, for each number of mines in that total."""
    room: int
    mines: int

    @classmethod
    def of(cls, logs: list[Floats], room: int, mines: int) -> "Blend | None":
        """Return the blend, or None if no layout has that many mines.

        `logs` are the logarithms of each tally's layouts, `room` is the interior's size, and
        `mines` the spare mines that all share.
        """
        lengths = [len(log) for log in logs]
        if not 0 <= mines <= room + sum(lengths) - len(lengths):
            return None
        if not logs:
            return cls([], [[_Spread(0, np.ones(1))]], np.ones(1), room, mines)
        tilt = _log_tilt(logs, room, mines)
        tilted = (log + tilt * np.arange(len(log)) for log in logs)
        levels = [[_Spread.of(0, np.exp(log - log.max())) for log in tilted]]
        while len(levels[-1]) > 1:
            below = levels[-1]
            levels.append([_sum(*below[at : at + 2]) for at in range(0, len(below), 2)])
        (whole,) = levels[-1]
        inside = mines - whole.fewest - np.arange(len(whole.chances))
        if not (possible := (inside >= 0) & (inside <= room)).any():
            return None
        # With one mine fewer than n inside, the ways to place them change by n / (room - n + 1).
        upper = inside[possible][:-1]
        log_ways = np.concatenate(([0], np.cumsum(np.log(upper / (room - upper + 1)) - tilt)))
        rest = np.zeros_like(whole.chances)
        rest[possible] = np.exp(log_ways - log_ways.max())
        return cls(lengths, levels, rest, room, mines) if (whole.chances * rest).any() else None

    def density(self) -> float:
        """Return the chance of a mine in a cell of the interior."""
        (whole,) = self.levels[-1]
        joint = whole.chances * self.rest
        inside = self.mines - whole.fewest - np.arange(len(joint))
        mined, clear = joint @ inside, joint @ (self.room - inside)
        return float(mined / (mined + clear)) if self.room else 0.0

    def shares(self) -> list[Floats]:
        """Return the chances that each tally uses 0, 1, 2… spare mines."""
        spreads, rests = self.levels[-1], [self.rest]
        for level in reversed(self.levels[:-1]):
            places = range(len(level))
            rests = [_rest_for(level, at, spreads[at // 2], rests[at // 2]) for at in places]
            spreads = level
        shares = [np.zeros(length) for length in self.lengths]
        for share, spread, rest in zip(shares, spreads, rests, strict=False):
            joint = spread.chances * rest
            share[spread.fewest : spread.fewest + len(joint)] = joint / joint.sum()
        return shares

    def draw(self, count: int, random: np.random.Generator) -> list[NDArray[np.intp]]:
        """Return, for each tally, the spare mines that it uses in each of some random layouts."""
        (whole,) = self.levels[-1]
        totals = [whole.fewest + drawn(whole.chances * self.rest, count, random)]
        for level in reversed(self.levels[:-1]):
            totals = [
                part
                for at, total in enumerate(totals)
                for part in _split(total, random, *level[2 * at : 2 * at + 2])
            ]
        return totals[: len(self.lengths)]


def drawn(weights: Floats, count: int, random: np.random.Generator) -> NDArray[np.intp]:
    """Return random indices, each as likely as its weight."""
    bounds = np.cumsum(weights)
    return np.searchsorted(bounds / bounds[-1], random.random(count), side="right")


def _split(
    totals: NDArray[np.intp],
    random: np.random.Generator,
    one: _Spread,
    other: _Spread | None = None,
) -> list[NDArray[np.intp]]:
    """Share each of some totals at random between the two nodes that add up to it."""
    if other is None:
        return [totals]
    firsts, own = np.empty_like(totals), one.fewest + np.arange(len(one.chances))
    padded = np.pad(other.chances, 1)
    for total in np.unique(totals):
        weights = one.chances * padded.take(total - own - other.fewest + 1, mode="clip")
        alike = np.flatnonzero(totals == total)
        firsts[alike] = own[drawn(weights, alike.size, random)]
    return [firsts, totals - firsts]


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
