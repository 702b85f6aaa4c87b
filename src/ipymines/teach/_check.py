"""check: whether a function is right, and if not, why."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import numpy as np

from ipymines.board import Board, MinesError
from ipymines.board._checks import show, switch
from ipymines.teach import _cases
from ipymines.teach._advice import OVERFLOW_NOTE
from ipymines.teach._calling import Adapter, Attempt, Solution
from ipymines.teach._code import Function
from ipymines.teach._diagnosis import Finding, diagnose, remembers
from ipymines.teach._examiner import Examiner
from ipymines.teach._guard import Halt, Limits
from ipymines.teach._report import Report
from ipymines.teach._symptoms import symptom
from ipymines.teach._task import Task

# One call inside another can be a helper's two jobs. A third is recursion.
_RECURSIVE_NESTING = 3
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
    if not isinstance(neighbours, int | np.integer) or neighbours not in (4, 8):
        raise MinesError(f"neighbours must be 8 or 4, not {show(neighbours)}")
    own = _cases.built_in(neighbours)
    tasks = own if boards is None else _cases.given(boards, neighbours)

    examiner = Examiner(solution)
    leaky = remembers(examiner, neighbours)
    attempts = {name: _twice(examiner, task) for name, task in tasks.items()}
    wrong = {name: attempt for name, attempt in attempts.items() if symptom(attempt)}
    # A board can be too large for a right function. Small ones tell whether it is that.
    too_deep = [name for name, attempt in wrong.items() if _overflowed(attempt)]
    if too_deep and all(examiner.attempt(task).right for task in own.values()):
        wrong = {name: attempt for name, attempt in wrong.items() if name not in too_deep}
    cases = {name: name not in wrong for name in tasks}

    if wrong:
        failures = list(wrong.values())
        if leaky or not any(symptom(examiner.attempt(second.task)) for second in failures):
            smallest = min(failures, key=lambda attempt: abs(attempt.task.board.mines.size - 18))
            return Report(solution, cases, Finding("leftover-state", smallest))
        return Report(solution, cases, diagnose(examiner, failures))
    winding = examiner.attempt(own["a winding path"])
    recursive = winding.guard.nesting >= _RECURSIVE_NESTING
    if require_recursion and not recursive:
        return Report(solution, cases, Finding("not-recursive", winding))
    overflows = recursive and (bool(too_deep) or _overflows_when_large(solution, neighbours))
    return Report(solution, cases, None, OVERFLOW_NOTE if overflows else "")


def _twice(examiner: Examiner, task: Task) -> Attempt:
    first = examiner.attempt(task)
    return first if symptom(first) else examiner.again(task)


def _overflowed(attempt: Attempt) -> bool:
    return attempt.guard.halt is Halt.DEPTH and not attempt.extra


def _overflows_when_large(solution: Solution, ways: int) -> bool:
    task = Task(Board(np.zeros((50, 50), dtype=bool)), (0, 0), ways=ways)
    return _overflowed(solution.attempt(task, _USUAL_STACK))
