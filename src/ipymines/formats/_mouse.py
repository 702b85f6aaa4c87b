"""Playing a replay, which records the mouse's buttons and not the moves."""

import time
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ipymines.board import Board
from ipymines.game import (
    Chord,
    Click,
    Deal,
    Flag,
    Game,
    Origin,
    Pause,
    Reveal,
    Rules,
    State,
    apply,
    game_on,
)


class Event(NamedTuple):
    """A change of the buttons, over a cell that may be off the board.

    `kind` is RAWVF's name for it: "l", "r" or "m" for the button, and then "c" for down or "r" for
    up; "sc" for left down with Shift; or "mt" for switching question marks.
    """

    seconds: float
    kind: str
    row: int
    col: int


def play(board: Board, events: Iterable[Event], *, question_marks: bool) -> Game:
    """Return the game that the events make, paused at the last of them unless it is over."""
    player = _Player(board, question_marks=question_marks)
    for event in events:  # to the last, so that damage after the game's end is reported too
        player.handle(event)
    return player.finish()


class _Player:
    """Turns presses and releases into clicks, as the programs that record them do."""

    def __init__(self, board: Board, *, question_marks: bool) -> None:
        rules = Rules(question_marks=question_marks)
        # A clock that stands still leaves every time to the recording.
        self._state = State(Deal(board, "board"), rules, lambda: 0.0, replayed=True)
        self._had_marks = question_marks
        self._origin = self._latest = 0.0
        self._left = self._right = self._shift = False
        self._chorded = False
        """Whether the button that is still held was part of a chord."""
        self._idle_right: Event | None = None
        """A right press on an open cell: a wasted click, unless it turns out to begin a chord."""

    def handle(self, event: Event) -> None:
        self._latest = event.seconds
        match event.kind:
            case "lc" | "sc":
                self._left, self._shift, self._chorded = True, event.kind == "sc", False
            case "rc":
                self._right, self._chorded = True, False
                if not self._left:
                    self._right_down(event)
            case "lr":
                if self._right or self._shift:
                    self._chord(event, other_held=self._right)
                elif not self._chorded:
                    self._click(Reveal, event)
                self._left = self._shift = False
                self._chorded &= self._right
            case "rr":
                if self._left:
                    self._chord(event, other_held=True)
                elif self._idle_right:
                    self._click(Flag, self._idle_right)
                self._right, self._idle_right = False, None
                self._chorded &= self._left
            case "mr":
                self._click(Chord, event)
            case "mt":
                self._set_marks(on=not self._state.rules.question_marks)

    def _right_down(self, event: Event) -> None:
        if self._on_board(event) and self._state.cells.code(event.row, event.col) >= 0:
            self._idle_right = event
        else:
            self._click(Flag, event)

    def _chord(self, event: Event, *, other_held: bool) -> None:
        self._chorded, self._shift, self._idle_right = other_held, False, None
        self._click(Chord, event)

    def _on_board(self, event: Event) -> bool:
        rows, cols = self._state.deal.board.shape
        return 0 <= event.row < rows and 0 <= event.col < cols

    def _click(self, kind: type[Click], event: Event) -> None:
        if not self._on_board(event):
            return
        if not self._state.watch.started:
            self._origin = self._latest
        apply(self._state, kind(event.row, event.col), Origin.PLAYER, self._elapsed)

    @property
    def _elapsed(self) -> float:
        return round(self._latest - self._origin, 6)

    def _set_marks(self, *, on: bool) -> None:
        self._state.rules = replace(self._state.rules, question_marks=on)
        self._had_marks |= on

    def finish(self) -> Game:
        # The programs that record these move a mine from under the first click.
        reveals = (step.move for step in self._state.steps if step.move.action == "reveal")
        if (first := next(reveals, None)) and first.opened:
            self._state.deal.opening = first.row, first.col
        # A game has one set of rules, so it keeps question marks if it ever had them.
        self._set_marks(on=self._had_marks)
        apply(self._state, Pause(), Origin.PLAYER, self._elapsed)
        self._state.watch = self._state.watch._replace(clock=time.monotonic)
        return game_on(self._state)
