"""Right agents in several styles pass, and each wrong one is told its own mistake."""

import itertools
import random
import re

import numpy as np
import pytest

from ipymines import MinesError, simulate
from ipymines.teach import adapters, check_agent


class Sentences:
    """Keeps every sentence, and derives new ones from subsets."""

    def __init__(self, height=8, width=8):
        self.cells = set(itertools.product(range(height), range(width)))
        self.made, self.safes, self.mines, self.knowledge = set(), set(), set(), set()

    def around(self, cell):
        return {c for c in self.cells if max(abs(c[0] - cell[0]), abs(c[1] - cell[1])) == 1}

    def add_knowledge(self, cell, count):
        self.made.add(cell)
        self.safes.add(cell)
        self.knowledge.add((frozenset(self.around(cell)), count))
        while self.infer():
            pass

    def infer(self):
        before = set(self.knowledge), len(self.safes), len(self.mines)
        self.knowledge = {self.reduced(*sentence) for sentence in self.knowledge}
        for cells, count in self.knowledge:
            if count in (0, len(cells)):
                (self.mines if count else self.safes).update(cells)
        self.knowledge |= self.derived()
        return before != (self.knowledge, len(self.safes), len(self.mines))

    def reduced(self, cells, count):
        return cells - self.safes - self.mines, count - len(cells & self.mines)

    def derived(self):
        pairs = itertools.permutations(self.knowledge, 2)
        return {(b - a, m - n) for (a, n), (b, m) in pairs if a < b}

    def make_safe_move(self):
        return min(self.safes - self.made, default=None)

    def make_random_move(self):
        left = sorted(self.cells - self.made - self.mines)
        return random.choice(left) if left else None


class KeepsOnlyConclusions(Sentences):
    def derived(self):
        return {(cells, count) for cells, count in super().derived() if count in (0, len(cells))}


class Recursive(Sentences):
    def infer(self):
        return super().infer() and self.infer()


class Stronger(Sentences):
    """Also reasons from sentences that only overlap."""

    def derived(self):
        pairs = itertools.permutations(self.knowledge, 2)
        found = {(b - a, m - n) for (a, n), (b, m) in pairs if m - n == len(b - a)}
        return super().derived() | found


class ChattyAndEager(Sentences):
    """Prints, notes a move as soon as it offers it, and leaves open cells out of `safes`."""

    def make_safe_move(self):
        print("thinking")
        self.made.add(move := super().make_safe_move())
        self.safes.discard(move)
        return move


class InNumPy(Sentences):
    def make_random_move(self):
        return None if (move := super().make_random_move()) is None else np.array(move)


@pytest.mark.parametrize(
    "cls", [Sentences, KeepsOnlyConclusions, Recursive, Stronger, ChattyAndEager, InNumPy]
)
def test_a_right_agent_passes(cls):
    report = check_agent(cls)
    assert (bool(report), report.mistake, report.message) == (
        True,
        None,
        "Right on all 240 positions.",
    )


def forever(self):
    while True:
        if left := self.cells - self.made - self.mines:
            return min(left)


def unbounded(self, cell):
    return set(itertools.product(*(range(at - 1, at + 2) for at in cell))) - {cell}


def without_mines(self, cells, count):
    return cells - self.safes - self.mines, count


@pytest.mark.parametrize(
    ("method", "body", "mistake", "words"),
    [
        ("derived", lambda self: set(), "missed-inference", "two of the numbers together"),
        ("infer", lambda self: Sentences.infer(self) and False, "missed-inference", "neither"),
        ("reduced", without_mines, "unsound", "by these numbers"),
        ("around", unbounded, "missed-inference", "One number is enough"),
        ("make_safe_move", lambda self: (-1, 0), "unsound", "no cell of a board"),
        ("make_safe_move", lambda self: min(self.safes), "repeats-move", "already open"),
        ("make_safe_move", lambda self: None, "missed-inference", "returned None"),
        ("make_safe_move", Sentences.make_random_move, "unsound", "either a mine or safe"),
        ("make_random_move", lambda self: min(self.cells - self.made), "unsound", "own `mines`"),
        ("make_random_move", forever, "never-stops", "`make_random_move()` had to be stopped"),
        ("infer", lambda self: True, "never-stops", "`add_knowledge("),
        ("derived", lambda self: {}[0], "crashed", "KeyError: 0, at line"),
    ],
)
def test_a_wrong_agent_is_shown_a_small_position(method, body, mistake, words):
    report = check_agent(type("Agent", (Sentences,), {method: body}))
    assert (report.passed, report.mistake) == (False, mistake), report
    assert words in report.message
    assert (~report.position.covered).sum() <= 4
    assert report.position.view.size <= 12
    drawn = re.findall(r"font-weight:600;[^>]*>(\d?)<", report._repr_html_())
    assert [int(sign or -1) for sign in drawn] == report.position.view.ravel().tolist()


def test_an_agent_plays_as_a_strategy():
    random.seed(0)
    strategy = adapters.agent(KeepsOnlyConclusions)
    assert simulate(games=20, strategy=strategy, start=(4, 4), progress=False).won.mean() > 0.6
    with pytest.raises(MinesError, match="class itself"):
        check_agent(Sentences())
