"""What to tell a beginner about each mistake: what happened and where to look, never the fix.

Advice is about the function, and not about the small board that is shown with it. So a sentence is
used only if its claim holds on every board that was tried.
"""

from collections.abc import Callable, Mapping

from ipymines.teach.checking import _cases
from ipymines.teach.checking._calling import Attempt
from ipymines.teach.checking._symptoms import crosses_corners, symptom, wrapped
from ipymines.teach.checking._task import Cells
from ipymines.teach.signs import WrongSignError
from ipymines.teach.tracer import Halt, describe, describe_error, describe_place

# What a function does on some boards. Unless the example is one of them, the advice says so.
_SYMPTOMS = {
    "never-stops": (
        "never stops. Two cells that touch can send it back and forth for ever. When it comes to a "
        "cell for the second time, how does it know, and does it know in time?"
    ),
    "too-slow": (
        "runs for so long that it had to be stopped. It was not seen to go round in circles, so "
        "it may be only slow. Does it visit some cells many times, or go over the whole board for "
        "each?"
    ),
    "off-board": (
        "looks at a cell that is not on the board. A cell on an edge has fewer neighbours than one "
        "in the middle. What are the largest row and column that exist, and is a cell used before "
        "that is checked?"
    ),
    "wraps-around": (
        "jumps from one edge of the board to the opposite one. A negative index counts from the "
        "end of a list, and is an error only once it is past the first item. What happens above "
        "row 0, and to the left of column 0?"
    ),
    "four-neighbours": (
        "spreads up, down, left and right only. Here, cells that touch at a corner are neighbours "
        "too. How many neighbours does a cell in the middle have?"
    ),
    "missing-rim": (
        "opens zeros, but leaves the numbers around them shut. A number stops the spreading, yet "
        "the player must see it. Does your function stop before or after opening it?"
    ),
    "floods-past-numbers": (
        "opens cells beyond the numbers. A number touches a mine, so its neighbours are not known "
        "to be safe. Which cells may pass the opening on, and to which?"
    ),
    "opens-mine": (
        "opens a mine that was not clicked. Only some cells promise that all their neighbours are "
        "safe. Which are they? From which cells does your function spread, and how far?"
    ),
    "start-not-opened": (
        "does not open the cell that it starts on. Is there a way through your code that never "
        "marks that cell as open?"
    ),
    "stops-early": (
        "stops before it has opened all that it should. Look at where the missed cells lie. Does "
        "the fill get passed on to every neighbour, in the first and last rows and columns too? "
        "Which cells pass it on? Does anything end a loop, or the recursion, too soon?"
    ),
    "crashed": "crashes. Read the error, and look at the line that it names.",
    "wrong-cells": (
        "opens other cells than it should. Compare the two, and replay it to find the first cell "
        "that goes wrong."
    ),
    "wrong-count": (
        "opens the right cells, but does not return how many it opened. Is each cell counted "
        "exactly once, and does every way through your code return a number?"
    ),
}
# What is true of the function as a whole.
_CAUSES = {
    "swapped-axes": (
        "Your function mixes up rows and columns somewhere. Follow each one through your code. "
        "Which index comes first, and which length belongs to which?"
    ),
    "assumes-square": (
        "Your function is right on square boards, but seems to use one length for both the rows "
        "and the columns. How many rows has a board, and how long is a row? If your assignment "
        "has only square boards, check it with `shape='square'`."
    ),
    "leftover-state": (
        "Your function remembers something from one call to the next: the same click can give "
        "another result the second time. A default argument is made only once, and so is a "
        "variable outside the function. Which of yours lives longer than one click?"
    ),
    "not-recursive": (
        "Your function opens the right cells, but without recursion, which this exercise asks for. "
        "Opening a neighbour is the same job as opening the first cell. Who could do it?"
    ),
    "recursive": (
        "Your function opens the right cells, but by recursion, and this exercise asks for none. "
        "The call stack remembers which cells are still to do. What else could remember them?"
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

Claim = Callable[[Attempt], object]
# A closer account: its mistakes, what must hold on the board on show and on all others, and its
# text.
_CLOSER: list[tuple[tuple[str, ...], Claim, Claim, str]] = [
    (
        ("never-stops",),
        lambda shown: shown.guard.halt is Halt.MEMORY,
        bool,
        "takes more and more memory, until it has to be stopped. What keeps growing, and does "
        "anything ever take from it?",
    ),
    (
        ("never-stops",),
        lambda shown: shown.guard.halt is Halt.WAITING,
        bool,
        "waits for ever on a queue. What does `get` do when the queue is empty, and how does your "
        "loop know when to end?",
    ),
    (
        ("never-stops",),
        lambda shown: shown.guard.halt is Halt.DEPTH,
        lambda each: not (each.guard.halt and each.opened),
        "never stops, and by the time that it was stopped it had not opened a single cell. Does it "
        "mark a cell as open at all, and does it do so before it goes on?",
    ),
    (
        ("never-stops",),
        lambda shown: shown.guard.endless,
        bool,
        "never stops. What has to happen for its loop to end, and does every round bring that "
        "closer? Can a cell get another turn after it has had one?",
    ),
    (
        ("opens-mine", "floods-past-numbers"),
        bool,
        lambda each: not each.extra or each.task.count(each.task.start) < 0,
        "goes on from a mine that is clicked. Which cells may pass the opening on, and what is a "
        "mine's count?",
    ),
    (
        ("opens-mine", "floods-past-numbers"),
        lambda shown: shown.missed and not shown.guard.error,
        bool,
        "opens cells that it should not, and misses some that it should. Write down the cells that "
        "it visits from one zero. Are they that cell's neighbours?",
    ),
    (
        ("stops-early",),
        bool,
        lambda each: each.opened <= {each.task.start},
        "opens the cell that it starts on, and stops there. When that cell should pass the fill "
        "on, what has to happen to its neighbours, and does your code ever get that far?",
    ),
    (
        ("stops-early",),
        bool,
        lambda each: (
            each.opened
            == each.task.expected & {each.task.start, *each.task.around(each.task.start)}
        ),
        "opens the first cell's neighbours, and stops there. Some of them should pass the fill on "
        "in turn. Do they get the same treatment as the first cell?",
    ),
    (
        ("start-not-opened",),
        lambda shown: shown.returned_grid,
        lambda each: not each.opened,
        "returns a new grid, and leaves the `revealed` that it was given as it was. The game looks "
        "only at that one.",
    ),
    (
        ("wrong-cells",),
        lambda shown: isinstance(shown.guard.error, WrongSignError),
        bool,
        "leaves the wrong sign in a cell. What should an open cell show, and which neighbours does "
        "that depend on?",
    ),
    (
        ("wrong-cells",),
        lambda shown: shown.closed,
        bool,
        "closes cells that were open before. A click should only ever open.",
    ),
    (
        ("wrong-cells",),
        crosses_corners,
        lambda each: not each.extra or each.guard.error or crosses_corners(each),
        "spreads across corners. In this exercise only shared sides count.",
    ),
]

OVERFLOW_NOTE = (
    "On a large open board it would overflow Python's call stack, which by default holds about "
    "1,000 calls. That is no mistake in your logic; a fill with a stack or queue of its own "
    "avoids it."
)
SLOW_NOTE = "On a large opening it took too long to wait for. Does it visit some cells many times?"


def advice(mistake: str, shown: Attempt, attempts: Mapping[str, Attempt]) -> str:
    """Explain a mistake. `attempts` are the function's on every board, by name."""
    if mistake in _CAUSES:
        return _CAUSES[mistake]
    text, holds = (
        _SYMPTOMS[mistake],
        wrapped if mistake == "wraps-around" else lambda each: symptom(each) == mistake,
    )
    example, lone = (_cases.named(name, attempts) for name in (_cases.EXAMPLE, _cases.LONE_ZERO))
    if (
        mistake == "stops-early"
        and lone
        and lone.missed
        and len(lone.order) > 1
        and not lone.guard.error
    ):
        text = (
            "spreads, but can leave some of a zero's neighbours shut. Write down the cells that it "
            "visits from one zero. Is a direction left out, or does something end a loop too soon?"
        )
    for mistakes, here, everywhere, closer in _CLOSER:
        if (
            mistake in mistakes
            and here(shown)
            and all(map(everywhere, [shown, *attempts.values()]))
        ):
            text, example = closer, example if example and here(example) else None
            break
    return f"{'Your' if example and holds(example) else 'On some boards, your'} function {text}"


def evidence(attempt: Attempt) -> str:
    """Say what an attempt did, on which board."""
    guard, (rows, cols) = attempt.guard, attempt.task.board.shape
    setting = f"On a {rows}×{cols} board, starting at {attempt.task.start}"
    if guard.halt is Halt.DEPTH or guard.endless:
        return f"{setting}, it had to be stopped{describe_place(guard)}"
    if isinstance(guard.error, WrongSignError):
        return f"{setting}, {guard.error}."
    if guard.error is not None:
        return f"{setting}: {describe_error(guard)}"
    slips = [
        f"{words} {_listed(cells)}"
        for words, cells in [("missed", attempt.missed), ("should not have opened", attempt.extra)]
        if cells
    ]
    if attempt.miscounted and not slips:
        slips = [f"opened {len(attempt.order)}", f"returned `{describe(attempt.result, most=4)}`"]
    return f"{setting}, it {', and '.join(slips)}." if slips else ""


def _listed(cells: Cells) -> str:
    shown = ", ".join(map(str, sorted(cells)[:4]))
    return shown if len(cells) <= 4 else f"{shown} and {len(cells) - 4} more"
