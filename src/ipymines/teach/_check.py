"""check: whether a function is right, and if not, why."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import numpy as np

from ipymines.board import Board, switch
from ipymines.teach._report import Report
from ipymines.teach.checking import (
    OVERFLOW_NOTE,
    SLOW_NOTE,
    Adapter,
    Attempt,
    Examiner,
    Finding,
    Solution,
    Task,
    built_in_cases,
    diagnose,
    given_cases,
    remembers,
    symptom,
    ways_of,
)
from ipymines.teach.tracer import Function, Halt, Limits

# One call inside another can be a helper's two jobs. A third is recursion.
_RECURSIVE_NESTING = 3
_LARGE_OPENING = 60
_USUAL_STACK = Limits(lines=300_000, depth=1000)


def check(
    function: Function,
    *,
    require_recursion: bool = False,
    neighbours: Literal[4, 8] = 8,
    boards: Iterable[Any] | Mapping[str, Any] | None = None,
    adapter: Adapter | None = None,
) -> Report:
    """Test a flood fill, and explain its mistake if it has one. It needs no browser.

    Parameters
    ----------
    function : callable
        ``function(counts, revealed, row, col)``. What it prints is discarded.
    require_recursion : bool, default False
        Whether a right answer from a loop fails.
    neighbours : {8, 4}, default 8
        With 4, the fill must spread only across sides, as a paint bucket does.
    boards : list or dict, optional
        Your own cases instead of the built-in ones: each a `Board`, which is started in its
        largest opening, or a ``(board, row, col)``. A dict's keys name them.
    adapter : callable, optional
        For any other signature, as in `trace`.

    Examples
    --------
    >>> def reveal(counts, revealed, row, col):
    ...     revealed[row][col] = True
    >>> report = check(reveal)
    >>> report.passed, report.mistake
    (False, 'stops-early')
    """
    solution = Solution.of(function, adapter)
    require_recursion = switch("require_recursion", require_recursion)
    ways = ways_of(neighbours)
    own = built_in_cases(ways)
    tasks = own if boards is None else given_cases(boards, ways)

    examiner = Examiner(solution)
    attempts = {name: _twice(examiner, task) for name, task in tasks.items()}
    wrong = {name: attempt for name, attempt in attempts.items() if symptom(attempt)}
    # A board can be too large for a right function. Small ones tell whether it is that.
    too_large = {
        name: attempt for name, attempt in wrong.items() if boards is not None and _ran_out(attempt)
    }
    if too_large and check(function, neighbours=neighbours, adapter=adapter):
        wrong = {name: attempt for name, attempt in wrong.items() if name not in too_large}
        examiner = Examiner(solution)
    cases = {name: name not in wrong for name in tasks}

    if wrong:
        failures = list(wrong.values())
        if remembers(examiner, ways) or not any(
            symptom(examiner.attempt(second.task)) for second in failures
        ):
            smallest = min(failures, key=lambda attempt: abs(attempt.task.board.mines.size - 18))
            return Report(solution, cases, Finding("leftover-state", smallest))
        return Report(solution, cases, diagnose(examiner, failures, tasks.values()))
    winding = examiner.attempt(own["a winding path"])
    nesting = max(attempt.guard.nesting for attempt in [winding, *attempts.values()])
    # Recursion that is as deep for one cell as for many is some helper's, and not the fill's.
    alone = examiner.attempt(own["a start on a number"]).guard.nesting
    recursive = nesting >= _RECURSIVE_NESTING and nesting > alone
    if require_recursion and not recursive:
        return Report(solution, cases, Finding("not-recursive", winding))
    halts = {attempt.guard.halt for attempt in too_large.values()}
    overflows = Halt.DEPTH in halts or (recursive and _overflows_when_large(solution, ways))
    notes = [OVERFLOW_NOTE] * overflows + [SLOW_NOTE] * bool(halts - {Halt.DEPTH})
    return Report(solution, cases, None, " ".join(notes))


def _twice(examiner: Examiner, task: Task) -> Attempt:
    first = examiner.attempt(task)
    return first if symptom(first) else examiner.again(task)


def _ran_out(attempt: Attempt) -> bool:
    """Tell whether an attempt at a large opening was stopped while all was still well."""
    stopped = symptom(attempt) == "never-stops" and attempt.guard.halt is not Halt.WAITING
    return stopped and not attempt.extra and len(attempt.task.expected) > _LARGE_OPENING


def _overflows_when_large(solution: Solution, ways: int) -> bool:
    task = Task(Board(np.zeros((50, 50), dtype=bool)), (0, 0), ways=ways)
    return solution.attempt(task, _USUAL_STACK).guard.halt is Halt.DEPTH
