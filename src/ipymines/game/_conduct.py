"""How a game was played, beyond its moves. Ranking and the arcade's rules depend on it."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Literal, get_args

Mode = Literal["classic", "arcade"]
MODES: tuple[Mode, ...] = get_args(Mode)


class Assist(StrEnum):
    """A kind of help that a player has had."""

    CHEAT = auto()
    BOT = auto()
    FILL = auto()
    PYTHON = auto()
    HINT = auto()
    OVERLAY = auto()
    COPIED_ID = auto()
    UNDO = auto()
    LEFT_WHEEL = auto()


@dataclass(slots=True)
class Conduct:
    """The mode that a game was played in, and the help that it had."""

    replayed: bool = False
    """Whether the player may have seen this layout before."""
    mode: Mode = "classic"
    """Arcade, if any of the game was played in that mode."""
    assists: set[Assist] = field(default_factory=set)
    had_wheel: bool = False
    """Whether the arcade's one second chance is used up."""

    def copy(self) -> "Conduct":
        """Return the conduct for a copy of the game, which counts as replayed."""
        return replace(self, replayed=True, assists=set(self.assists))
