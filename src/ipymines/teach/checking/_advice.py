"""What to tell a beginner about each mistake: what happened and where to look, never the fix."""

from ipymines.teach.checking._calling import Attempt
from ipymines.teach.checking._task import Cells
from ipymines.teach.tracer import Halt, describe_error, describe_place

_ADVICE = {
    "never-stops": (
        "Your function never stops. Two zeros that touch can send it back and forth for ever. When "
        "it comes to a cell for the second time, how does it know, and does it know in time?"
    ),
    "off-board": (
        "Your function looks at a cell that is not on the board. A cell on an edge has fewer "
        "neighbours than one in the middle. What are the largest row and column that exist, and "
        "is a cell used before that is checked?"
    ),
    "wraps-around": (
        "Your function jumps from one edge of the board to the opposite one. A negative index "
        "counts from the end of a list, and is an error only once it is past the first item. "
        "What happens above row 0, and to the left of column 0?"
    ),
    "swapped-axes": (
        "Your function mixes up rows and columns somewhere: it is right only where swapping them "
        "makes no difference. Follow each one through your code. Which index comes first, and "
        "which length belongs to which?"
    ),
    "four-neighbours": (
        "Your function spreads up, down, left and right only. In Minesweeper, cells that touch at "
        "a corner are neighbours too. How many neighbours does a cell in the middle have?"
    ),
    "missing-rim": (
        "Your function opens the zeros, but leaves the numbers around them shut. A number stops "
        "the spreading, yet the player must see it. Does your function stop before or after "
        "opening it?"
    ),
    "floods-past-numbers": (
        "Your function keeps spreading from numbers. A number touches a mine, so its neighbours "
        "are not known to be safe. Which cells may pass the opening on?"
    ),
    "opens-mine": (
        "Your function opens a mine. Only some cells promise that all their neighbours are safe. "
        "Which are they, and from which cells does your function spread?"
    ),
    "start-not-opened": (
        "Your function does not open the cell that it starts on, which is always safe. Is there a "
        "way through your code that never changes `revealed` for that cell?"
    ),
    "stops-early": (
        "Your function stops before the whole opening is open. Look at where the missed cells "
        "lie. Does every zero get to pass the opening on to every one of its neighbours, in the "
        "first and last rows and columns too? Does anything end a loop too soon?"
    ),
    "leftover-state": (
        "Your function remembers something from one call to the next: the same click gives another "
        "result the second time. A default argument is made only once, and so is a variable "
        "outside the function. Which of yours lives longer than one click?"
    ),
    "crashed": "Your function crashed. Read the error, and look at the line that it names.",
    "wrong-cells": (
        "Your function opens other cells than it should. Compare the two, and replay it to find "
        "the first cell that goes wrong."
    ),
    "not-recursive": (
        "Your function opens the right cells, but with a loop, and this exercise asks for "
        "recursion. Opening a neighbour is the same job as opening the first cell. Who could do it?"
    ),
    "borrowed-fill": (
        "Your function has one of ipymines' own fills do its work. They are there to read and to "
        "compare with; this exercise is to write your own."
    ),
    "uses-input": (
        "Your function calls input(), and nobody is there to type while it is checked. All that "
        "it needs is in its arguments."
    ),
}

OVERFLOW_NOTE = (
    "On a large open board it would overflow Python's call stack, which by default holds about "
    "1,000 calls. That is no mistake in your logic; a fill with a stack or queue of its own "
    "avoids it."
)
SLOW_NOTE = "On a large opening it took too long to wait for. Does it visit some cells many times?"


def advice(mistake: str, attempt: Attempt) -> str:
    """Explain a mistake."""
    guard, task = attempt.guard, attempt.task
    if mistake == "never-stops" and guard.halt is Halt.DEPTH and not attempt.opened:
        return (
            "Your function never stops, and by the time that it was stopped it had not opened a "
            "single cell. Does it change `revealed` at all, and does it do so before it goes on?"
        )
    if mistake in ("opens-mine", "floods-past-numbers") and attempt.missed and not guard.error:
        return (
            "Your function opens cells that it should not, and misses some that it should. Write "
            "down the cells that it visits from one zero. Are they that cell's neighbours?"
        )
    if mistake == "stops-early" and attempt.opened == {task.start}:
        return (
            "Your function opens the cell that it starts on, and stops there. When that cell is a "
            "zero, what should happen to its neighbours, and does your code ever get that far?"
        )
    if mistake == "stops-early" and attempt.opened == {task.start, *task.around(task.start)}:
        return (
            "Your function opens the first cell's neighbours, and stops there. Some of them are "
            "zeros too. Do they get the same treatment as the first cell?"
        )
    if mistake == "never-stops" and guard.halt is not Halt.DEPTH:
        return (
            "Your function never stops. What has to happen for it to end, and does every round "
            "bring that closer? Can a cell get another turn after it has had one?"
        )
    if mistake == "crashed" and guard.calls == 0 and isinstance(guard.error, TypeError):
        return (
            "Your function could not be called. Unless an adapter says otherwise, it gets four "
            "arguments: counts, revealed, row and col."
        )
    if mistake == "start-not-opened" and attempt.returned_grid:
        return (
            "Your function returns a new grid, and leaves the `revealed` that it was given as it "
            "was. The game looks only at that one."
        )
    if mistake == "wrong-cells" and attempt.closed:
        return "Your function closes cells that were open before. A click should only ever open."
    if (
        mistake == "wrong-cells"
        and task.ways == 4
        and attempt.opened == task.spread([task.start], 8)
    ):
        return "Your function spreads across corners. In this exercise only shared sides count."
    return _ADVICE[mistake]


def evidence(attempt: Attempt) -> str:
    """Say what an attempt did, on which board."""
    rows, cols = attempt.task.board.shape
    setting = f"On a {rows}×{cols} board, starting at {attempt.task.start}"
    if attempt.guard.halt in (Halt.DEPTH, Halt.LINES, Halt.TIME):
        return f"{setting}, it had to be stopped{describe_place(attempt.guard)}"
    if attempt.guard.error is not None:
        return f"{setting}: {describe_error(attempt.guard)}"
    slips = [
        f"{words} {_listed(cells)}"
        for words, cells in [("missed", attempt.missed), ("should not have opened", attempt.extra)]
        if cells
    ]
    return f"{setting}, it {', and '.join(slips)}." if slips else ""


def _listed(cells: Cells) -> str:
    shown = ", ".join(map(str, sorted(cells)[:4]))
    return shown if len(cells) <= 4 else f"{shown} and {len(cells) - 4} more"
