"""One attempt at one deal: its moves in order, with undo and the clock."""

import copy
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ipymines.board import FLAG, HIDDEN, QUESTION, Window
from ipymines.game._deal import Deal
from ipymines.game._field import MAX_FILLED_CELLS, Effect, Field, Fill
from ipymines.game._move import Action, Move, Status
from ipymines.game._patch import CellPatch
from ipymines.game._rules import Rules
from ipymines.game._stopwatch import Stopwatch
from ipymines.solver.strategies import best_first_click

MARKS = {FLAG: "flag", QUESTION: "question", HIDDEN: "blank"}


class Step(NamedTuple):
    """A move, with what it takes to undo it and to play it again."""

    move: Move
    effect: Effect

    @property
    def mark(self) -> str | None:
        """What a flag move left on its cell: "flag", "question" or "blank"."""
        patch = self.effect.patches[0] if self.move.action == "flag" else None
        return MARKS[patch.after] if isinstance(patch, CellPatch) else None

    @property
    def windows(self) -> list[Window]:
        """Rectangles that hold every cell which the move opened or marked."""
        return [patch.window for patch in self.effect.patches]


class Round:
    """All that `restart` and `reset` replace. Its arguments are already checked."""

    def __init__(
        self, deal: Deal, rules: Rules, clock: Callable[[], float], *, replayed: bool = False
    ) -> None:
        self.deal = deal
        self.rules = rules
        self.field = Field(deal.board.shape)
        self.watch = Stopwatch(clock)
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self.clicks: Counter[Action] = Counter()
        """Every click before the end, wasted and undone ones too."""
        self.replayed = replayed
        """Whether the player may have seen this layout before."""
        self.used_undo = False
        self.played = 0
        """The new moves so far, undone ones too."""
        self.recorded: set[object] = set()
        """The files of records that have it."""
        self.helped: set[str] = set()
        """What the player has had help from, such as "hint", "overlay" or "python"."""

    @property
    def awaits_search(self) -> bool:
        """Whether the next reveal needs a no-guess layout to be found for it."""
        return self.rules.no_guess and not self.deal.fixed

    def safe_start(self) -> tuple[int, int] | None:
        """Return the best first reveal, if none is made and the rules promise that it is safe."""
        deal, rules = self.deal, self.rules
        if self.field.opened or (deal.fixed and deal.opening is None):
            return None
        if deal.fixed:
            return deal.opening
        if rules.first_click == "any" and not rules.no_guess:
            return None
        return best_first_click(
            deal.board.shape, opens=rules.no_guess or rules.first_click == "open"
        )

    def would_lose(self, action: Action, row: int, col: int) -> bool:
        """Tell whether a move would lose a game that is under way."""
        field, board = self.field, self.deal.board
        if field.status is not Status.PLAYING or action == "flag":
            return False
        if action == "reveal":
            return field.code(row, col) in (HIDDEN, QUESTION) and bool(board.mines[row, col])
        if field.code(row, col) < 0:
            return False
        flagged, _ = field.covered_around(row, col)
        acts = self.rules.strict_chord or len(flagged) == field.code(row, col)
        return acts and not all(board.mines[cell] for cell in flagged)

    def play(
        self,
        action: Action,
        row: int,
        col: int,
        on: bool | None,
        time: float | None,
        fill: Fill | None,
        clicked: bool,
    ) -> Step | None:
        """Make a new move, unless it would change nothing."""
        if self.field.status._over:
            return None
        self.clicks[action] += 1
        effect = self._apply(action, row, col, on, fill)
        if effect is None:
            return None
        self.played += 1
        if not clicked:
            self.helped.add("python")
        if fill and action != "flag" and self.deal.board.mines.size <= MAX_FILLED_CELLS:
            self.helped.add("fill")
        time = self.watch.mark(time, start=action == "reveal")
        if self.field.status._over:
            self.watch.stop()
        self.undone.clear()
        self.done.append(Step(Move(action, row, col, effect.opened, time), effect))
        return self.done[-1]

    def _apply(
        self, action: Action, row: int, col: int, on: bool | None, fill: Fill | None
    ) -> Effect | None:
        field, effect = self.field, None
        code = field.code(row, col)
        if action == "chord":
            effect = field.chord(self.deal.board, row, col, fill, strict=self.rules.strict_chord)
        elif action == "flag":
            if code < 0 and (mark := self._next_mark(code, on)) != code:
                effect = field.mark(row, col, mark)
        elif code in (HIDDEN, QUESTION):
            if field.status is Status.READY:
                self.deal.fix(row, col, self.rules)
            effect = field.reveal(self.deal.board, [(row, col)], fill)
        if effect is not None:
            field.judge(self.deal.board, self.rules)
        return effect

    def _next_mark(self, code: int, on: bool | None) -> int:
        if on is not None:
            return FLAG if on else HIDDEN
        if code == FLAG and self.rules.question_marks:
            return QUESTION
        return FLAG if code == HIDDEN else HIDDEN

    def undo(self) -> Step | None:
        """Take back the last move of an unfinished game."""
        if self.field.status._over or not self.done:
            return None
        self.field.revert(self.done[-1].effect)
        self.used_undo = True
        self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> Step | None:
        """Make the last undone move again. It keeps its time."""
        if not self.undone:
            return None
        self._repeat(self.undone.pop())
        return self.done[-1]

    def _repeat(self, step: Step) -> None:
        self.field.repeat(self.deal.board, step.effect)
        self.field.judge(self.deal.board, self.rules)
        self.done.append(step)

    def recover(self, *, was_fixed: bool) -> None:
        """Make the cells agree with the moves again, after an interrupt in the middle of one."""
        if not was_fixed and all(step.move.action != "reveal" for step in self.done):
            self.deal.unfix()
        steps, self.done = self.done, []
        self.field = Field(self.deal.board.shape)
        for step in steps:
            self._repeat(step)
        if self.field.status._over:
            self.watch.stop()

    def copy(self) -> "Round":
        """Return an independent round, paused unless it is over."""
        twin = copy.copy(self)
        twin.replayed, twin.recorded = True, set()
        twin.deal, twin.field = self.deal.copy(), self.field.copy()
        twin.watch = Stopwatch(self.watch.clock)
        over = self.field.status._over
        twin.watch.hold(self.watch.read(), started=self.watch.started, paused=not over)
        twin.done, twin.undone = list(self.done), list(self.undone)
        twin.clicks, twin.helped = self.clicks.copy(), self.helped.copy()
        return twin

    def after(self, count: int) -> "Round":
        """Return an independent round with only the first moves, paused at the last one's time."""
        twin = Round(self.deal.copy(), self.rules, self.watch.clock, replayed=True)
        twin.helped = self.helped.copy()
        for step in self.done[:count]:
            twin._repeat(step)
            twin.clicks[step.move.action] += 1
        seconds = twin.done[-1].move.time if twin.done else 0.0
        started = seconds > 0 or twin.field.status is not Status.READY
        twin.watch.hold(seconds, started=started, paused=not twin.field.status._over)
        return twin
