"""Actions: everything that can be done to a game, as frozen values. `apply` carries them out."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, ClassVar, Literal

from ipymines.game._move import MoveKind

Mark = Literal["flag", "question", "blank"]


class Origin(StrEnum):
    """Who an action comes from. Only a player's moves leave a game ranked."""

    PLAYER = auto()
    PYTHON = auto()
    BOT = auto()


@dataclass(frozen=True)
class Action:
    """Something to do. Its fields are plain data, so `dataclasses.asdict` serialises it."""


@dataclass(frozen=True)
class Click(Action):
    """An action on one cell. If it changes the game, it becomes a `Move` of this `kind`."""

    kind: ClassVar[MoveKind]
    row: int
    col: int


class Reveal(Click):
    """Open a cell, cascading if it is a zero."""

    kind = "reveal"


class Chord(Click):
    """Open the other neighbours of a number that has as many flags."""

    kind = "chord"


@dataclass(frozen=True)
class Flag(Click):
    """Give a covered cell a mark, by default the next one that the rules allow."""

    kind = "flag"
    mark: Mark | None = None


CLICKS: dict[MoveKind, type[Click]] = {click.kind: click for click in (Reveal, Flag, Chord)}


class Undo(Action):
    """Take back the last move of an unfinished game."""


class Redo(Action):
    """Make the last undone move again."""


class Pause(Action):
    """Stop the clock."""


class Resume(Action):
    """End a pause."""


class Restart(Action):
    """Start again on the same board."""


@dataclass(frozen=True)
class Reset(Action):
    """Start on a new board. The fields are the arguments of `Game.reset`, not yet checked."""

    level: Any = None
    rows: Any = None
    cols: Any = None
    mines: Any = None
    seed: Any = None
    first_click: Any = None
    no_guess: Any = None
    question_marks: Any = None
    strict_chord: Any = None
    win_by_flags: Any = None
    clock: Any = None


@dataclass(frozen=True)
class OpenId(Action):
    """Start the game that an ID holds."""

    id: str


@dataclass(frozen=True)
class PlayFrom(Action):
    """Start again from just before a move, counted from 0."""

    move: int


@dataclass(frozen=True)
class GoBackTo(Action):
    """Go on with a game that was left unfinished. Unlike other actions, it holds a `State`."""

    state: Any
