"""The second chance's wheel."""

from dataclasses import dataclass

from ipymines.game import Click

CHANCE = 0.5
PARTS = 6
HEARTS = 1, 4
"""Each step brings the next part under the pointer, from part 0."""
STEPS = range(4, 16)
CHEAT_STEPS = 10


@dataclass(slots=True)
class Wheel:
    """The wheel that decides a fatal click, which is held back meanwhile."""

    click: Click
    steps: int | None = None
    """How far it turns, once it is spun."""

    @property
    def hearts(self) -> list[bool]:
        """For each part of the wheel, whether it is a heart."""
        return [part in HEARTS for part in range(PARTS)]

    @property
    def saves(self) -> bool:
        """Whether it has been spun onto a heart."""
        return self.steps is not None and self.steps % PARTS in HEARTS
