"""Players' names, which are kept exactly as typed."""

import unicodedata

from ipymines.board import MinesError

MAX_NAME_LENGTH = 40
UNNAMED = "Anonymous"
# Unicode counts these as letters or symbols, but they show nothing.
_FILLERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def checked_name(name: object) -> str:
    """Return a name, or raise a `MinesError` whose message can be shown to the player."""
    signs = set(name) - _FILLERS if isinstance(name, str) else ()
    kinds = {unicodedata.category(sign) for sign in signs}
    if not isinstance(name, str) or all(kind[0] == "Z" or kind in ("Cc", "Cf") for kind in kinds):
        raise MinesError("Type a name first.")
    if len(name) > MAX_NAME_LENGTH:
        raise MinesError(
            f"A name has up to {MAX_NAME_LENGTH} characters, and this has {len(name):,}."
        )
    if any(kind in ("Cc", "Cs", "Zl", "Zp") for kind in kinds):
        raise MinesError("A name is one line of text, with no control characters.")
    return name
