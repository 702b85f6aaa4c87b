"""Right solutions, in as many styles as students write them."""

import functools
import heapq
import itertools
import queue
import random
import sys
import time
from collections import deque, namedtuple
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

RIGHT = []
STEPS = [step for step in itertools.product((-1, 0, 1), repeat=2) if step != (0, 0)]


def right(function):
    RIGHT.append(function)
    return function


def inside(counts, row, col):
    return 0 <= row < len(counts) and 0 <= col < len(counts[0])


def around(counts, row, col):
    return [(row + dr, col + dc) for dr, dc in STEPS if inside(counts, row + dr, col + dc)]


@right
def textbook(counts, revealed, row, col):
    if not inside(counts, row, col) or revealed[row][col]:
        return
    revealed[row][col] = True
    if counts[row][col] == 0:
        for dr, dc in STEPS:
            textbook(counts, revealed, row + dr, col + dc)


@right
def looks_before_it_leaps(counts, revealed, row, col):
    revealed[row][col] = 1
    return counts[row][col] or sum(
        looks_before_it_leaps(counts, revealed, *cell)
        for cell in around(counts, row, col)
        if not revealed[cell[0]][cell[1]]
    )


@right
def nested_x_y(counts, revealed, row, col):
    def fill(x, y):
        if inside(counts, y, x) and not revealed[y][x]:
            revealed[y][x] = True
            for dx, dy in STEPS if counts[y][x] == 0 else []:
                fill(x + dx, y + dy)

    fill(col, row)


@right
def asks_forgiveness(counts, revealed, row, col):
    try:
        if min(row, col) < 0 or revealed[row][col]:
            return
    except IndexError:
        return
    revealed[row][col] = True
    for dr, dc in STEPS if counts[row][col] == 0 else []:
        asks_forgiveness(counts, revealed, row + dr, col + dc)


@right
def returns_a_set(counts, revealed, row, col, seen=None):
    seen = set() if seen is None else seen
    seen.add((row, col))
    for cell in around(counts, row, col) if counts[row][col] == 0 else []:
        if cell not in seen:
            returns_a_set(counts, revealed, *cell, seen)
    return seen


@right
def yields_cells(counts, revealed, row, col):
    if inside(counts, row, col) and not revealed[row][col]:
        revealed[row][col] = True
        yield row, col
        for dr, dc in STEPS if counts[row][col] == 0 else []:
            yield from yields_cells(counts, revealed, row + dr, col + dc)


@right
def returns_a_growing_list(counts, revealed, row, col):
    found = [[row, col]]
    for r, c in found:
        if counts[r][c] == 0:
            found += [[*cell] for cell in around(counts, r, c) if [*cell] not in found]
    return found


@right
def marks_when_popped(counts, revealed, row, col):
    todo = [(row, col)]
    while todo:
        r, c = todo.pop()
        if inside(counts, r, c) and not revealed[r][c]:
            revealed[r][c] = True
            if counts[r][c] == 0:
                todo.extend((r + dr, c + dc) for dr, dc in STEPS)
    return revealed


@right
def queues_cells_many_times(counts, revealed, row, col):
    todo = [(row, col)]
    while todo:
        r, c = todo.pop(0)
        revealed[r][c] = True
        if counts[r][c] == 0:
            todo += [(y, x) for y, x in around(counts, r, c) if not revealed[y][x]]


@right
def ring_by_ring(counts, revealed, row, col):
    ring = {(row, col)}
    while ring:
        for r, c in ring:
            revealed[r][c] = True
        near = {cell for r, c in ring if counts[r][c] == 0 for cell in around(counts, r, c)}
        ring = {(r, c) for r, c in near if not revealed[r][c]}


@right
def sweeps_until_nothing_changes(counts, revealed, row, col):
    revealed[row][col] = changed = True
    while changed:
        changed = False
        for r, c in itertools.product(range(len(counts)), range(len(counts[0]))):
            for y, x in around(counts, r, c):
                if revealed[y][x] and counts[y][x] == 0 and not revealed[r][c]:
                    revealed[r][c] = changed = True


@right
def chatty_sleepy_and_random(counts, revealed, row, col):
    todo = [(0, row, col)]
    while todo:
        _, r, c = heapq.heappop(todo)
        print("at", r, c, "!" * 1000)
        print("careful", file=sys.stderr)
        if not revealed[r][c]:
            time.sleep(1)
            revealed[r][c] = True
            for cell in around(counts, r, c) if counts[r][c] == 0 else []:
                heapq.heappush(todo, (random.random(), *cell))


@right
def library_queue(counts, revealed, row, col):
    todo = queue.Queue()
    todo.put((row, col))
    while not todo.empty():
        r, c = todo.get()
        if not revealed[r][c]:
            revealed[r][c] = True
            for cell in around(counts, r, c) if counts[r][c] == 0 else []:
                todo.put(cell)


@right
def with_numpy(counts, revealed, row, col):
    if counts[row][col]:
        return np.array([[row, col]])
    labels, _ = ndimage.label(np.array(counts) == 0, np.ones((3, 3)))
    return np.argwhere(ndimage.binary_dilation(labels == labels[row, col], np.ones((3, 3))))


@right
def scribbles_on_counts(counts, revealed, row, col):
    if inside(counts, row, col) and counts[row][col] is not None:
        count, counts[row][col] = counts[row][col], None
        revealed[row] = [*revealed[row][:col], True, *revealed[row][col + 1 :]]
        for dr, dc in STEPS if count == 0 else []:
            scribbles_on_counts(counts, revealed, row + dr, col + dc)


@right
def recursion_without_a_loop(counts, revealed, row, col, step=None):
    if step is None and inside(counts, row, col) and not revealed[row][col]:
        revealed[row][col] = True
        recursion_without_a_loop(counts, revealed, row, col, 0 if counts[row][col] == 0 else 8)
    elif step is not None and step < 8:
        recursion_without_a_loop(counts, revealed, row + STEPS[step][0], col + STEPS[step][1])
        recursion_without_a_loop(counts, revealed, row, col, step + 1)


Point = namedtuple("Point", "row col")


@right
def named_points(counts, revealed, row, col):
    todo = deque([Point(row, col)])
    while todo:
        point = todo.pop()
        if not revealed[point.row][point.col]:
            revealed[point.row][point.col] = True
            if counts[point.row][point.col] == 0:
                todo.extendleft(Point(*cell) for cell in around(counts, *point))


@dataclass
class Sweeper:
    counts: list
    revealed: list

    def open(self, i, j):
        if inside(self.counts, i, j) and not self.revealed[i][j]:
            self.revealed[i][j] = True
            for di, dj in STEPS if self.counts[i][j] == 0 else []:
                self.open(i + di, j + dj)

    def __call__(self, counts, revealed, row, col):
        Sweeper(counts, revealed).open(row, col)


right(Sweeper([], []))
right(functools.partial(returns_a_set, seen=None))


def logged(function):
    @functools.wraps(function)
    def wrapper(*arguments):
        return function(*arguments)

    return wrapper


@right
@logged
def decorated(counts, revealed, row, col):
    revealed[row][col] = True
    for r, c in around(counts, row, col) if counts[row][col] == 0 else []:
        if not revealed[r][c]:
            decorated(counts, revealed, r, c)
