"""The second chance's wheel."""

from dataclasses import dataclass

from ipymines.game._move import Action

CHANCE = 0.5
PARTS = 6
HEARTS = 1, 4
"""Each step brings the next part under the pointer, from part 0."""
STEPS = range(4, 16)
CHEAT_STEPS = 10


@dataclass(slots=True)
class Wheel:
    """A fatal click that is held back."""

    action: Action
    row: int
    col: int
    steps: int | None = None
    """How far it turns, once it is spun."""

    @property
    def saves(self) -> bool:
        """Whether it has been spun onto a heart."""
        return self.steps is not None and self.steps % PARTS in HEARTS
