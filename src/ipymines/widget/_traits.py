"""Trait types that refuse a value as the rest of ipymines does, with a `MinesError`."""

from typing import Any

import traitlets

from ipymines.board import Mask, choice, whole_number
from ipymines.session import Session


class Choice(traitlets.Enum[Any]):
    """One of some names."""

    def validate(self, obj: Any, value: Any) -> str:
        """Return the name."""
        return str(choice(str(self.name), value, self.values or ()))


class WholeNumber(traitlets.Int[int | None, Any]):
    """A whole number within bounds."""

    def validate(self, obj: Any, value: Any) -> int:
        """Return the number, which may have come as one of NumPy's."""
        return whole_number(str(self.name), value, self.min, self.max)


class Selection(traitlets.TraitType[Mask | None, Any]):
    """The session's selection. The session tells of real changes, which `==` cannot for arrays."""

    info_text = "a bool array of the board's shape"

    def get(self, obj: Any, cls: Any = None) -> Mask | None:
        """Return the read-only mask, or None once the widget is closed."""
        session: Session | None = obj._session  # noqa: SLF001
        return session.selection if session else None

    def set(self, obj: Any, value: Any) -> None:
        """Have the session check and select a mask."""
        obj._open_session("has no cells to select").select(value)  # noqa: SLF001
