"""From wrong attempts to their root cause, and to a small board that shows it."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ipymines.board import Board
from ipymines.teach.checking import _cases
from ipymines.teach.checking._calling import Attempt
from ipymines.teach.checking._examiner import Examiner
from ipymines.teach.checking._symptoms import symptom, wrapped
from ipymines.teach.checking._task import Task

_MAX_SHRINKING_RUNS = 120
_MAX_ENDLESS_SHRINKING_RUNS = 16


class Finding(NamedTuple):
    """A mistake, and an attempt that shows it."""

    mistake: str
    attempt: Attempt


def remembers(examiner: Examiner, ways: int) -> bool:
    """Tell whether a call's result depends on the calls before it.

    The student has often run the function already, so its memory may be full from the start.
    That is why this takes coordinates which it cannot have seen.
    """
    first, between = _cases.never_seen(ways)
    before = examiner.again(first)
    if before.guard.halt:
        return False
    examiner.again(between)
    return examiner.again(first).opened != before.opened


def diagnose(examiner: Examiner, wrong: list[Attempt], cases: Iterable[Task]) -> Finding:
    """Name the cause of some wrong attempts, by ruling out one kind of cause after another."""
    if all(min(task.board.shape) == 1 for task in cases):
        # An exercise on single rows asks for nothing that our own boards could judge.
        attempt = next(filter(wrapped, wrong), wrong[0])
        return _finding(examiner, symptom(attempt) or "wrong-cells", attempt, first=True)
    ways = wrong[0].task.ways
    probes = _cases.drawn(_cases.INLAND | _cases.EDGES, ways)
    for number, (name, task) in enumerate(probes.items()):
        attempt = examiner.attempt(task)
        if mistake := symptom(attempt):
            # A list can be left by the top or left edge only through a negative index.
            negative = name == _cases.TOP_LEFT and not isinstance(attempt.guard.error, KeyError)
            if negative and mistake == "off-board":
                mistake = "wraps-around"
            return _finding(examiner, mistake, attempt, first=number == 0)
    others = [examiner.attempt(task) for task in _cases.drawn(_cases.OTHERS, ways).values()]
    attempts = [attempt for attempt in others + wrong if symptom(attempt)]
    if swapped := _shows_swapped_axes(attempts):
        return Finding("swapped-axes", _shrunk(examiner, swapped))
    return _finding(examiner, symptom(attempts[0]) or "wrong-cells", attempts[0], first=False)


def _finding(examiner: Examiner, mistake: str, attempt: Attempt, *, first: bool) -> Finding:
    if wrapped(attempt) and mistake not in ("crashed", "borrowed-fill"):
        return Finding("wraps-around", _shrunk(examiner, attempt, wrapped))
    # These two would have shown on the first board. On a later one the likeness is chance.
    if not first and mistake in ("four-neighbours", "missing-rim"):
        mistake = "stops-early"
    return Finding(mistake, _shrunk(examiner, attempt))


def _shows_swapped_axes(wrong: list[Attempt]) -> Attempt | None:
    """Return an attempt that shows mixed-up axes, for a function right on symmetric boards."""
    fresh = [attempt for attempt in wrong if not attempt.task.already]
    square = [a for a in fresh if a.task.board.shape[0] == a.task.board.shape[1]]
    for attempt in square:
        # Mixed-up indices open, or go round in, cells across the diagonal from the right ones.
        mirrored = {(col, row) for row, col in attempt.task.expected}
        if attempt.extra & mirrored or attempt.guard.halt:
            return attempt
    if square:
        return None
    # Mixed-up bounds are harmless on every square board, and wrong on most others.
    oblong = [attempt for attempt in fresh if min(attempt.task.board.shape) > 1]
    return oblong[0] if len(oblong) > 2 else None


def _shrunk(
    examiner: Examiner, attempt: Attempt, also: Callable[[Attempt], bool] = bool
) -> Attempt:
    """Return an attempt with the same symptom on as simple a board as is quickly found."""
    wanted = _signature(attempt)
    runs = _MAX_ENDLESS_SHRINKING_RUNS if attempt.guard.halt else _MAX_SHRINKING_RUNS
    simpler = _simpler(attempt.task)
    while runs and (task := next(simpler, None)):
        runs -= 1
        if _signature(found := examiner.attempt(task)) == wanted and also(found):
            attempt, simpler = found, _simpler(task)
    return attempt


def _signature(attempt: Attempt) -> object:
    error = attempt.guard.error
    return symptom(attempt), type(error), error is None and bool(attempt.missed)


def _simpler(task: Task) -> Iterator[Task]:
    """Yield the task with rows, columns or mines taken away, the largest cuts first."""
    mines, shape = task.board.mines, task.board.shape
    marks = np.zeros(shape, dtype=np.int8)
    for cell in task.already:
        marks[cell] = 1
    marks[task.start] = 2
    for width in (64, 16, 4, 2, 1):
        for axis in (0, 1):
            # Two rows and three columns still look like a board.
            if shape[axis] - width >= 2 + axis:
                for cut in (slice(width), slice(-width, None)):
                    yield from _task_of(
                        task, np.delete(mines, cut, axis), np.delete(marks, cut, axis)
                    )
    for row, col in np.argwhere(mines)[:20]:
        fewer = mines.copy()
        fewer[row, col] = False
        yield from _task_of(task, fewer, marks)


def _task_of(like: Task, mines: np.ndarray, marks: np.ndarray) -> Iterator[Task]:
    if not (marks == 2).any():
        return
    start, *already = ((r, c) for mark in (2, 1) for r, c in np.argwhere(marks == mark).tolist())
    task = Task(Board(mines), start, frozenset(already), like.ways)
    # An open zero beside covered cells never occurs in play, and right fills disagree about it.
    if not task.spread([cell for cell in already if task.count(cell) == 0], like.ways):
        yield task
