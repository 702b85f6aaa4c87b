"""The messages that the browser sends, checked. `js/protocol.ts` declares them."""

from dataclasses import dataclass
from typing import Any

from ipymines.board import MinesError, cell_on, choice, show, whole_number

_ENVELOPE = {"type", "page", "view", "seq", "deal", "time"}
_CELL = {"row", "col"}
_ARGUMENTS: dict[str, set[str]] = {
    "hello": set(),
    "look": {"top", "left", "rows", "cols"},
    "leave": set(),
    "dismiss": set(),
    "theme": {"theme"},
    "reveal": _CELL,
    "flag": _CELL,
    "chord": _CELL,
    "reveal-or-chord": _CELL,
    "flag-or-chord": _CELL,
    "undo": set(),
    "redo": set(),
    "pause": set(),
    "resume": set(),
    "restart": set(),
    "deal": {"options"},
    "boost": set(),
    "spin": {"cheat"},
    "accept": set(),
    "get-records": {"level", "mode", "no_guess"},
    "sign": {"score", "name"},
    "skin": {"skin"},
    "dismiss-trouble": set(),
    "select": {"from", "to", "how"},
    "deselect": set(),
    "review": {"move"},
    "play-on": {"move"},
    "end-review": set(),
    "get-id": set(),
    "open-id": {"id"},
    "hint": {"near"},
    "hide-hint": set(),
    "chances": {"on"},
    "bot": set(),
    "speed": {"speed"},
    "stop": set(),
}
_MAX_NAME_LENGTH = 40
_MAX_NUMBER = 2**53


@dataclass(frozen=True, slots=True)
class Message:
    """A well-formed message. The values of `arguments` are for the receiver to check."""

    type: str
    page: str
    view: str
    seq: int
    deal: int
    time: float
    """Seconds on the page's own clock."""
    arguments: dict[str, Any]


def parse(content: object) -> Message:
    """Return the message, or raise `MinesError`."""
    if not isinstance(content, dict):
        raise MinesError(f"a message must be an object, not {show(content)}")
    kind = choice("a message's type", content.get("type"), _ARGUMENTS)
    fields = _ENVELOPE | _ARGUMENTS[kind]
    if content.keys() != fields:
        raise MinesError(
            f"a {kind!r} message has the fields {sorted(fields)}, not {show(list(content))}"
        )
    time = content["time"]
    if type(time) not in (int, float) or not 0 <= time <= _MAX_NUMBER:
        raise MinesError(f"a message's time must be a number of seconds, not {show(time)}")
    return Message(
        kind,
        _name("page", content["page"]),
        _name("view", content["view"]),
        whole_number("a message's seq", content["seq"], 0, _MAX_NUMBER),
        whole_number("a message's deal", content["deal"], 0, _MAX_NUMBER),
        float(time),
        {name: content[name] for name in _ARGUMENTS[kind]},
    )


def cell_of(name: str, value: object, shape: tuple[int, int]) -> tuple[int, int]:
    """Return the cell of the board that an argument gives as [row, col]."""
    if not isinstance(value, list) or len(value) != 2:
        raise MinesError(f"{name} must be a row and a column, not {show(value)}")
    return cell_on(shape, *value)


def _name(field: str, value: object) -> str:
    if not (isinstance(value, str) and value.isalnum() and len(value) <= _MAX_NAME_LENGTH):
        raise MinesError(f"a message's {field} must be a few letters and digits, not {show(value)}")
    return value
