"""The boards that `check` uses. Each is built to show a kind of bug that random boards hide.

In the drawings "*" is a mine, "S" the start, and "o" a cell that is open already.
"""

import itertools
from collections.abc import Iterable, Mapping

import numpy as np

from ipymines.board import Board, MinesError, show
from ipymines.teach.checking._task import Task, task_for

# Square, the same when rows and columns are swapped, and far from every edge: only the rule for
# spreading can go wrong here.
INLAND = {
    "an opening away from the edges": """
        *.*.*.*.*
        .........
        *.......*
        .........
        *...S...*
        .........
        *.......*
        .........
        *.*.*.*.*""",
    "a single zero": """
        .......
        .*.*.*.
        .......
        .*.S.*.
        .......
        .*.*.*.
        .......""",
    "a start on a number": """
        .....
        .*...
        ..S..
        .....
        .....""",
    "diagonal gaps, falling": """
        *..*.....
        ....*....
        .....*...
        *.....*..
        .*..S..*.
        ..*.....*
        ...*.....
        ....*....
        .....*..*""",
    "diagonal gaps, rising": """
        .....*..*
        ....*....
        ...*.....
        ..*.....*
        .*..S..*.
        *.....*..
        .....*...
        ....*....
        *..*.....""",
}

TOP_LEFT = "the top and left edges"
# Still square and symmetric, and each touches just the edges that it is named for.
EDGES = {
    "the bottom and right edges": """
        ......
        .*.*.*
        ......
        .*....
        ....S.
        .*....""",
    TOP_LEFT: """
        ....*..
        .S.....
        ....*..
        .......
        *.*.*..
        .......
        .......""",
    "no mines": """
        .....
        .....
        ..S..
        .....
        .....""",
    "a single cell": "S",
}

# Openings stay small or narrow: a right fill that queues cells many times is exponential in width.
OTHERS = {
    "a lopsided square": """
        *.....S
        *......
        *......
        *..*.**
        .......
        .......
        ...*...""",
    "a wide board": """
        .....*...
        .S.......
        .........
        *........""",
    "a tall board": """
        ...*
        ....
        ....
        ....
        *...
        ....
        ....
        ..S.
        ....""",
    "one row": "..*....S....",
    "one column": "\n".join("....S...*.."),
    "the top left corner": "S.....\n......\n.....*",
    "the top right corner": ".....S\n......\n*.....",
    "the bottom left corner": ".....*\n......\nS.....",
    "the bottom right corner": "*.....\n......\n.....S",
    "a number in a corner": "S*...\n.....\n.....",
    "a wall of mines": """
        ...*....
        .S.*....
        ...*....
        ...*....""",
    "a narrow diagonal path": """
        S..*......
        ....*.....
        .....*....
        *.....*...
        .*........
        ..*.......
        ...*......""",
    "a winding path": """
        S.*......
        ..*......
        ..*...*..
        ..*...*..
        ......*..
        ......*..""",
    "a large square": """
        S..*........
        ....*.......
        .....*......
        *.....*.....
        .*.....*....
        ..*.....*...
        ...*.....*..
        ....*.....*.
        .....*.....*
        ......*.....
        .......*....
        ........*...""",
    "a board that is partly open": """
        ooo*..o..
        ooo......
        ooo*..S..
        ooo......
        ooo*.o*..""",
}

_fresh_places = itertools.cycle(range(40, 2000, 12))


def drawn(drawings: Mapping[str, str], ways: int) -> dict[str, Task]:
    """Return the tasks of some drawings."""
    tasks = {}
    for name, drawing in drawings.items():
        signs = np.array([list(line) for line in drawing.split()])
        start, *already = ((r, c) for sign in "So" for r, c in np.argwhere(signs == sign).tolist())
        tasks[name] = Task(Board(signs == "*"), start, frozenset(already), ways)
    return tasks


def built_in_cases(ways: int) -> dict[str, Task]:
    """Return all our own cases, the simplest first."""
    tasks = drawn(INLAND | EDGES | OTHERS, ways)
    for seed in (1, 2):
        tasks[f"Beginner board {seed}"] = task_for(Board.random(seed=seed), ways=ways)
    return tasks


def never_seen(ways: int) -> tuple[Task, Task]:
    """Return two small openings at coordinates that no recent call can have left behind."""
    place = next(_fresh_places)
    mines = np.ones((5, place + 12), dtype=bool)
    mines[1:4, place : place + 4] = mines[1:4, place + 6 : place + 10] = False
    board = Board(mines)
    return Task(board, (2, place + 1), ways=ways), Task(board, (2, place + 7), ways=ways)


def given_cases(boards: object, ways: int) -> dict[str, Task]:
    """Return the cases of a user's `boards`."""
    if isinstance(boards, Board):
        boards = [boards]
    if isinstance(boards, Mapping):
        named = {str(name): entry for name, entry in boards.items()}
    elif isinstance(boards, Iterable) and not isinstance(boards, str):
        named = {f"board {number}": entry for number, entry in enumerate(boards, start=1)}
    else:
        named = {}
    if not named:
        raise MinesError(f"boards must be a list or dict of at least one board, not {show(boards)}")
    return {name: _task(entry, ways) for name, entry in named.items()}


def _task(entry: object, ways: int) -> Task:
    match entry:
        case [Board() as board, row, col] | [Board() as board, [row, col]]:
            return task_for(board, row, col, ways)
    return task_for(entry, ways=ways)
