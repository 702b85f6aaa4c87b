"""Grade: the verdict on one exercise of one file."""

from typing import NamedTuple


class Grade(NamedTuple):
    """All but `card`, which is HTML, are the columns of the table."""

    file: str
    exercise: str
    passed: bool
    score: float
    mistake: str | None
    message: str
    card: str = ""
