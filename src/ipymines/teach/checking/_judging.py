"""From a solution and its cases to a judgement."""

from typing import NamedTuple

from ipymines.teach.checking import _cases
from ipymines.teach.checking._advice import OVERFLOW_NOTE, SLOW_NOTE, advice, evidence
from ipymines.teach.checking._calling import Attempt, Solution
from ipymines.teach.checking._diagnosis import Finding, diagnose, remembers
from ipymines.teach.checking._examiner import Examiner
from ipymines.teach.checking._exercise import Exercise
from ipymines.teach.checking._score import score
from ipymines.teach.checking._signature import misfit, sketched_adapter, working_adapter
from ipymines.teach.checking._symptoms import symptom
from ipymines.teach.checking._task import Task
from ipymines.teach.tracer import Halt

# One call inside another can be a helper's two jobs. A third is recursion.
RECURSIVE_NESTING = 3
_LARGE_OPENING = 60


class Judgement(NamedTuple):
    """All that a report says."""

    cases: dict[str, bool]
    finding: Finding | None
    paragraphs: list[str]
    score: float


def judge(
    solution: Solution, exercise: Exercise, boards: object, recursion: bool | None
) -> Judgement:
    """Judge a solution on a user's boards, or else ours. It may have to use `recursion`, or not."""
    own = _cases.built_in_cases(exercise)
    tasks = own if boards is None else _cases.given_cases(boards, exercise)
    examiner, large = Examiner(solution), _cases.named(_cases.LARGE, own)
    attempts = {
        name: examiner.attempt_large(task) if task is large else _twice(examiner, task)
        for name, task in tasks.items()
    }
    wrong = {name: attempt for name, attempt in attempts.items() if symptom(attempt)}
    # A board can be too large for a right function. Small ones tell whether it is that.
    too_large = [
        name
        for name, each in wrong.items()
        if _ran_out(each) and (boards is not None or each.task is large)
    ]
    if too_large and (
        sum(bool(each.guard.halt) for each in wrong.values()) == 1
        if boards is None
        else not judge(solution, exercise, None, None).finding
    ):
        wrong = {name: attempt for name, attempt in wrong.items() if name not in too_large}
        examiner = examiner if boards is None else Examiner(solution)
    cases = {name: name not in wrong for name in tasks}

    finding = _cause(examiner, list(wrong.values()), tasks) if wrong else None
    if not finding and recursion is not None:
        finding = _wrong_kind(examiner, own, list(attempts.values()), recursion)
    marks = score(finding and finding.mistake, list(attempts.values()))
    if finding and finding.mistake == "wrong-signature":
        return Judgement(
            cases,
            finding,
            [misfit(solution) + " An adapter joins the two:" * bool(finding.adapter)],
            marks,
        )
    if finding:
        paragraphs = [advice(finding.mistake, finding.attempt, attempts), evidence(finding.attempt)]
        return Judgement(cases, finding, paragraphs, marks)
    halts = {attempts[name].guard.halt for name in too_large}
    notes = [OVERFLOW_NOTE] * (Halt.DEPTH in halts) + [SLOW_NOTE] * bool(halts - {Halt.DEPTH})
    ended = len(cases) - len(too_large)
    boards = "the board" if len(cases) == 1 else f"all {len(cases)} boards"
    if too_large:
        boards = f"all {ended} boards that it finished" if ended > 1 else "small boards"
    passed = f"Your function is right on {boards}."
    return Judgement(cases, None, [passed, " ".join(notes)], marks)


def _twice(examiner: Examiner, task: Task) -> Attempt:
    first = examiner.attempt(task)
    return first if symptom(first) else examiner.again(task)


def _ran_out(attempt: Attempt) -> bool:
    """Tell whether an attempt at a large opening was stopped while all was still well."""
    stopped = symptom(attempt) == "too-slow" or attempt.guard.halt in (Halt.DEPTH, Halt.MEMORY)
    return stopped and not attempt.extra and len(attempt.task.expected) > _LARGE_OPENING


def _cause(examiner: Examiner, wrong: list[Attempt], tasks: dict[str, Task]) -> Finding:
    solution, first = examiner.solution, wrong[0]
    small = min(wrong, key=lambda each: abs(each.task.board.mines.size - 18))
    # Four arguments that mean other things fit the signature, and crash on every board.
    never_runs = len(wrong) == len(tasks) and all(each.guard.error for each in wrong)
    adapter = working_adapter(solution, first) if never_runs else None
    if adapter or not first.fits:
        sketch = adapter or ("" if solution.adapter else sketched_adapter(solution))
        return Finding("wrong-signature", small, sketch)
    only_again = any(
        not symptom(examiner.attempt(a.task)) and symptom(a) != "too-slow" for a in wrong
    )
    if only_again or remembers(examiner, first.task.exercise):
        return Finding("leftover-state", small)
    return diagnose(examiner, wrong, tasks.values())


def _wrong_kind(
    examiner: Examiner, own: dict[str, Task], attempts: list[Attempt], wanted: bool
) -> Finding | None:
    """Return the finding for a right function that recurses and must not, or the reverse."""
    small = [task for name, task in own.items() if task is not _cases.named(_cases.LARGE, own)]
    winding = examiner.attempt(_cases.named("a winding path", own) or small[0])
    deepest = max([winding, *attempts], key=lambda attempt: attempt.guard.nesting).guard.nesting
    # Recursion that is as deep for one cell as for many is some helper's, and not the fill's.
    least = examiner.attempt(min(small, key=lambda task: len(task.expected))).guard.nesting
    if wanted == (deepest >= RECURSIVE_NESTING and deepest > least):
        return None
    return Finding("not-recursive" if wanted else "recursive", winding)
