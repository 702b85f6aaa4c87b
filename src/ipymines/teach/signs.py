"""The error with which an adapter says that a cell is wrong in a way of its own."""

from ipymines.board import Spot, show


class WrongSignError(ValueError):
    """A cell has been opened, but shows the wrong thing."""

    def __init__(self, cell: Spot, shown: object, right: object) -> None:
        super().__init__(f"{cell} shows {show(shown)} where it should show {show(right)}")
