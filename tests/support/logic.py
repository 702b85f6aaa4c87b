"""Slow and plain reasoning that shares nothing with the solver, to check it against."""

from itertools import combinations

import numpy as np

from ipymines import Board, Position

CODES = {"#": -1, "F": -2, "?": -3, ".": 0}


def position_of(text, mines):
    """Read "#" as covered, "F" as flagged, and "." or a digit as open."""
    return Position([[int(CODES.get(c, c)) for c in line] for line in text.split()], mines)


def opened_at_random(board, share, seed):
    opened = (np.random.default_rng(seed).random(board.shape) < share) & ~board.mines
    return Position(np.where(opened, board.counts, -1), board.mine_count)


def around(shape, row, col):
    box = ((row + r, col + c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c)
    return {(r, c) for r, c in box if 0 <= r < shape[0] and 0 <= c < shape[1]}


def cells_of(mask):
    return [tuple(cell) for cell in np.argwhere(mask).tolist()]


def rules_of(view, numbers):
    return [({c for c in around(view.shape, *n) if view[c] < 0}, view[n]) for n in numbers]


def every_layout(position):
    view = position.view
    rules = rules_of(view, cells_of(view >= 0))
    layouts = map(set, combinations(cells_of(view < 0), position.mine_count))
    return [mines for mines in layouts if all(len(mines & cells) == n for cells, n in rules)]


def brute_force(position):
    """Return the probabilities, or None if no layout fits."""
    if not (layouts := every_layout(position)):
        return None
    counts = np.where(position.covered, 0.0, np.nan)
    for mines in layouts:
        for cell in mines:
            counts[cell] += 1
    return counts / len(layouts)


def prove_safe(view, numbers, cell):
    """Tell whether these numbers alone rule out a mine in a cell."""
    rules = rules_of(view, numbers)
    order = list(dict.fromkeys([cell, *(c for cells, _ in rules for c in sorted(cells))]))

    def fits(mines, decided):
        rest = set(order[decided:])
        if not all(0 <= n - len(cells & mines) <= len(cells & rest) for cells, n in rules):
            return False
        return not rest or fits(mines, decided + 1) or fits(mines | {order[decided]}, decided + 1)

    return not fits({cell}, 1)


def best_wins(shape, layouts, opened=frozenset(), first=None):
    """Return how many of these layouts perfect play wins, by trying every move."""
    covered = [cell for cell in np.ndindex(shape) if cell not in opened]
    if len(layouts) == 1:
        return 1
    free = [cell for cell in covered if not any(cell in mines for mines in layouts)]
    most = 0
    for cell in [first] if first else free[:1] or covered:
        outcomes = {}
        for mines in layouts:
            if cell not in mines:
                outcomes.setdefault(len(mines & around(shape, *cell)), []).append(mines)
        most = max(most, sum(best_wins(shape, rest, opened | {cell}) for rest in outcomes.values()))
    return most


def logic_clears(board: Board, first):
    """Play by comparing numbers, two at a time at most, and at last by the total of mines."""
    counts, shape = board.counts, board.shape
    unknown, mines, numbers = set(np.ndindex(shape)), set(), set()
    safe, found = {first}, set()
    while safe or found:
        assert not any(board.mines[cell] for cell in safe)
        unknown -= safe | found
        mines |= found
        numbers = {n for n in numbers | safe if around(shape, *n) & unknown}
        rules = {
            n: (around(shape, *n) & unknown, counts[n] - len(around(shape, *n) & mines))
            for n in numbers
        }
        safe = {c for cells, need in rules.values() if need == 0 for c in cells}
        found = {c for cells, need in rules.values() if need == len(cells) for c in cells}
        for cells, need in () if safe or found else rules.values():
            for other in {n for c in cells for n in around(shape, *c)} & numbers:
                other_cells, other_need = rules[other]
                if need - other_need == len(cells - other_cells):
                    found |= cells - other_cells
                    safe |= other_cells - cells
    return board.mine_count - len(mines) in (0, len(unknown))
