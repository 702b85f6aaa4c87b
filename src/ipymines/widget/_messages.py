"""The messages that the browser sends, checked against the classes that declare them.

A message is an `Envelope`, the `type` of an action, and that action's fields.
"""

import re
from dataclasses import MISSING, dataclass, fields
from typing import Any, Literal, TypeVar, get_args, get_origin

from ipymines.board import MinesError, choice, show, switch, whole_number
from ipymines.game import Action
from ipymines.session import ACTIONS

_Record = TypeVar("_Record")
_MAX_NAME_LENGTH = 40
_MAX_NUMBER = 2**53


@dataclass(frozen=True)
class Envelope:
    """Who sent a message, for which game, and at what time in seconds on the page's clock."""

    page: str
    view: str
    seq: int
    game: int
    time: float


@dataclass(frozen=True)
class Look(Action):
    """Send this view the cells around those that it can see."""

    top: int
    left: int
    rows: int
    cols: int


class Leave(Action):
    """Send this view no more cells."""


MESSAGES = {
    re.sub(r"\B(?=[A-Z])", "-", action.__name__).lower(): action
    for action in (*ACTIONS, Look, Leave)
}
"""Each action by its `type`, as "new-game" for `NewGame`."""


def parse(content: object) -> tuple[Envelope, Action]:
    """Return a message's two parts, or raise `MinesError`."""
    if not isinstance(content, dict):
        raise MinesError(f"a message must be an object, not {show(content)}")
    left = dict(content)
    action = MESSAGES[choice("a message's type", left.pop("type", None), MESSAGES)]
    parts = _take(Envelope, left), _take(action, left)
    if left:
        raise MinesError(f"a {content['type']!r} message has no field {show(next(iter(left)))}")
    for name in parts[0].page, parts[0].view:
        if not (name.isalnum() and len(name) <= _MAX_NAME_LENGTH):
            raise MinesError(
                f"a page or view is named by a few letters and digits, not {show(name)}"
            )
    return parts


def _take(record: Any, content: dict[Any, Any]) -> Any:
    """Build a dataclass from the fields of a message, and remove those."""
    return record(
        *(
            _checked(
                f"a message's {field.name}", content.pop(field.name, field.default), field.type
            )
            for field in fields(record)
        )
    )


def _checked(name: str, value: Any, kind: Any) -> Any:
    parts = get_args(kind)
    if value is MISSING:
        raise MinesError(f"{name} is missing")
    if type(None) in parts:
        return None if value is None else _checked(name, value, parts[0])
    if get_origin(kind) is Literal:
        return choice(name, value, parts)
    if kind is bool:
        return switch(name, value)
    if kind is int:
        return whole_number(name, value, 0, _MAX_NUMBER)
    if kind is float and type(value) in (int, float) and 0 <= value <= _MAX_NUMBER:
        return float(value)
    if kind is str and isinstance(value, str):
        return value
    if get_origin(kind) is tuple and isinstance(value, list) and len(value) == len(parts):
        return tuple(_checked(name, *each) for each in zip(value, parts, strict=True))
    raise MinesError(f"{name} must be a {kind.__name__}, not {show(value)}")
