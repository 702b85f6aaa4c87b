"""From wrong attempts to their root cause, and to a small board that shows it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from ipymines.teach.checking import _cases
from ipymines.teach.checking._calling import Attempt
from ipymines.teach.checking._examiner import Examiner
from ipymines.teach.checking._exercise import Exercise
from ipymines.teach.checking._symptoms import symptom, wrapped
from ipymines.teach.checking._task import Task

_MAX_SHRINKING_RUNS = 120
_MAX_ENDLESS_SHRINKING_RUNS = 16


class Finding(NamedTuple):
    """A mistake, and an attempt that shows it."""

    mistake: str
    attempt: Attempt
    adapter: str = ""
    """For a wrong signature, the code that would call the function."""


def remembers(examiner: Examiner, exercise: Exercise) -> bool:
    """Tell whether a call's result depends on the calls before it.

    The student has often run the function already, so its memory may be full from the start.
    That is why this takes coordinates which it cannot have seen.
    """
    if not (unseen := _cases.never_seen(exercise)):
        return False
    first, between = unseen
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
    exercise = wrong[0].task.exercise
    if mirrored := _mirrors_its_start(examiner, exercise):
        return Finding("swapped-axes", mirrored)
    probes = _cases.drawn(_cases.INLAND | _cases.EDGES, exercise)
    for number, task in enumerate(probes.values()):
        attempt = examiner.attempt(task)
        if mistake := symptom(attempt):
            # A list can be left by the top or left edge only through a negative index.
            top_left = task is _cases.named(_cases.TOP_LEFT, probes) and not exercise.shape
            if (
                top_left
                and mistake == "off-board"
                and not isinstance(attempt.guard.error, KeyError)
            ):
                mistake = "wraps-around"
            return _finding(examiner, mistake, attempt, first=number == 0)
    others = [examiner.attempt(task) for task in _cases.drawn(_cases.OTHERS, exercise).values()]
    attempts = [attempt for attempt in others + wrong if symptom(attempt)]
    if not isinstance(exercise.shape, tuple) and (axes := _mixes_axes(examiner, attempts)):
        return axes._replace(attempt=_shrunk(examiner, axes.attempt))
    return _finding(examiner, symptom(attempts[0]) or "wrong-cells", attempts[0], first=False)


def _finding(examiner: Examiner, mistake: str, attempt: Attempt, *, first: bool) -> Finding:
    if wrapped(attempt) and mistake not in ("crashed", "borrowed-fill"):
        return Finding("wraps-around", _shrunk(examiner, attempt, wrapped))
    # These two would have shown on the first board. On a later one the likeness is chance.
    if not (first or attempt.task.exercise.rule == "paint") and mistake in (
        "four-neighbours",
        "missing-rim",
    ):
        mistake = "stops-early"
    return Finding(mistake, _shrunk(examiner, attempt))


def _mirrors_its_start(examiner: Examiner, exercise: Exercise) -> Attempt | None:
    """Return an attempt that took the cell across the diagonal for its start, if one does.

    One swapped index can make a function endless, which would otherwise hide the cause.
    """
    tasks = _cases.drawn(_cases.MIRRORED, exercise).values()
    if exercise.rule == "paint" or len(tasks) < 2:
        return None
    shut, opened = map(examiner.attempt, tasks)
    if shut.opened == {shut.task.start[::-1]} != {shut.task.start}:
        return shut
    return opened if shut.right and not (opened.opened or opened.guard.error) else None


def _mixes_axes(examiner: Examiner, wrong: list[Attempt]) -> Finding | None:
    """Tell swapped axes from one length for both, if symmetric boards have gone right."""
    fresh = [attempt for attempt in wrong if not attempt.task.already]
    square = [a for a in fresh if a.task.board.shape[0] == a.task.board.shape[1]]
    for attempt in square:
        # Mixed-up indices open, or go round in, cells across the diagonal from the right ones.
        mirrored = {(col, row) for row, col in attempt.task.expected}
        lopsided = mirrored != attempt.task.expected
        if attempt.extra & mirrored or (lopsided and symptom(attempt) == "never-stops"):
            return Finding("swapped-axes", attempt)
    # Mixed-up bounds are harmless on every square board, and wrong on most others.
    oblong = [attempt for attempt in fresh if min(attempt.task.board.shape) > 1]
    if square or len(oblong) <= 2:
        return None
    exercise = oblong[0].task.exercise
    bounds_hold = [
        all(
            examiner.attempt(task).right
            for task in _cases.drawn(_cases.BOTTOM_EDGE, exercise, turned=turned).values()
        )
        for turned in (False, True)
    ]
    if all(bounds_hold):
        return None
    return Finding("assumes-square" if any(bounds_hold) else "swapped-axes", oblong[0])


def _shrunk(
    examiner: Examiner, attempt: Attempt, also: Callable[[Attempt], bool] = bool
) -> Attempt:
    """Return an attempt with the same symptom on as simple a board as is quickly found."""
    wanted = _signature(attempt)
    if symptom(attempt) == "too-slow":  # later runs are cut short, and so prove nothing
        return attempt
    runs = _MAX_ENDLESS_SHRINKING_RUNS if attempt.guard.halt else _MAX_SHRINKING_RUNS
    simpler = _simpler(attempt.task)
    while runs and (task := next(simpler, None)):
        runs -= 1
        if _signature(found := examiner.attempt(task)) == wanted and also(found):
            attempt, simpler = found, _simpler(task)
    return attempt


def _signature(attempt: Attempt) -> object:
    error = attempt.guard.error
    # On too small a board, a function that spreads a little would seem not to spread at all.
    ended = error is None and (bool(attempt.missed), len(attempt.order) > 1)
    return symptom(attempt), type(error), ended


def _simpler(task: Task) -> Iterator[Task]:
    """Return the task with rows, columns or mines taken away, the largest cuts first."""
    signs, exercise = _cases.signs_of(task), task.exercise
    simpler = []
    groups: list[tuple[int, ...]] = (
        [(0, 1)] if exercise.shape == "square" else [] if exercise.shape else [(0,), (1,)]
    )
    for width, axes, first in product((64, 16, 4, 2, 1), groups, (True, False)):
        # Two rows and three columns still look like a board.
        if all(signs.shape[axis] - width >= 2 + axis for axis in axes):
            kept = slice(width, None) if first else slice(-width)
            simpler.append(signs[tuple(kept if axis in axes else slice(None) for axis in (0, 1))])
    for row, col in np.argwhere(signs == "*")[:20]:
        simpler.append(signs.copy())
        simpler[-1][row, col] = "."
    return filter(None, (_cases.task_of(each, exercise) for each in simpler))
