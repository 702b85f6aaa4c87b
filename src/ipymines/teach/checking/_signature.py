"""A function that takes other arguments than ours, and the adapter that it needs."""

import inspect
from itertools import permutations

from ipymines.teach import adapters
from ipymines.teach.checking._calling import OUR_NAMES, Attempt, Solution
from ipymines.teach.checking._exercise import Exercise
from ipymines.teach.checking._task import Task
from ipymines.teach.tracer import Limits, name_of

_TRIAL = Limits(lines=100_000, depth=1000)
_READY = adapters.update_board, adapters.flood_fill, adapters.dig
_MEANINGS = {
    "row": ("row", "r", "i", "y", "sr"),
    "col": ("col", "column", "c", "j", "x", "sc"),
    "(row, col)": ("cell", "click", "pos", "position", "start", "point"),
    "counts": ("counts",),
    "revealed": ("revealed",),
}


def _parameters(solution: Solution) -> list[str]:
    given = inspect.signature(solution.function).parameters.values()
    return [p.name for p in given if p.default is p.empty and p.kind.name[:3] != "VAR"]


def _spelled(solution: Solution) -> str:
    """Return a function as a student would write it in a call, as in `Solution().fill`."""
    function = solution.function
    if inspect.ismethod(function) or _parameters(solution)[:1] == ["self"]:
        return "().".join(getattr(function, "__qualname__", name_of(function)).split(".")[-2:])
    return name_of(function)


def misfit(solution: Solution) -> str:
    """Say what a function takes, and what it is given."""
    takes = f"`{name_of(solution.function)}` takes ({', '.join(_parameters(solution))})"
    if _parameters(solution)[:1] == ["self"]:
        return f"{takes}. It is a method, so give it an object: `{_spelled(solution)}`."
    if solution.adapter:
        return f"{takes}, which is not what the adapter gives it."
    return f"{takes}, and is called with ({', '.join(OUR_NAMES)})."


def working_adapter(solution: Solution, failed: Attempt) -> str | None:
    """Return how to call a function so that it fills, if a ready adapter or another order does."""
    if solution.adapter or not (isinstance(failed.guard.error, TypeError | AttributeError)):
        return None
    name, task = _spelled(solution), failed.task

    def fills(adapter: object) -> bool:
        trial = Task(task.board, task.start, exercise=Exercise.of(adapter))
        attempt = Solution.of(solution.function, adapter).attempt(trial, _TRIAL)
        return attempt.right or (attempt.guard.error is None and len(attempt.order) > 1)

    for ready in _READY:
        if fills(ready):
            call = f"check({name}, adapter=adapters.{ready.__name__})"
            return f"from ipymines.teach import adapters\n{call}"
    for order in permutations(range(4)):
        if order.index(2) < order.index(3) and fills(
            lambda *ours, order=order: ([ours[at] for at in order], lambda: ours[1])
        ):
            return _sketch(name, [OUR_NAMES[at] for at in order], [], "revealed")
    return None


def sketched_adapter(solution: Solution) -> str:
    """Return an adapter to fill in, going by the names of a function's parameters."""
    meanings = {name: ours for ours, names in _MEANINGS.items() for name in names}
    names = [name for name in _parameters(solution) if name != "self"]
    arguments = [meanings.get(name, name) for name in names]
    unknown = [name for name in names if name not in meanings]
    reader = "revealed" if "revealed" in names else "...  # what is open: a grid of bools, or pairs"
    return _sketch(_spelled(solution), arguments, unknown, reader)


def _sketch(name: str, arguments: list[str], unknown: list[str], reader: str) -> str:
    listed = ", ".join(arguments) + "," * (len(arguments) == 1)
    return "\n".join(
        [
            f"def adapter({', '.join(OUR_NAMES)}):",
            *(f"    {each} = ...  # build it from counts and revealed" for each in unknown),
            f"    return ({listed}), lambda: {reader}",
            f"check({name}, adapter=adapter)",
        ]
    )
