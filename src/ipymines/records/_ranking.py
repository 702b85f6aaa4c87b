"""Which games rank."""

from ipymines.board import level_name
from ipymines.game._round import Round

_HELP = {
    "cheat": "a cheat was used",
    "bot": "the bot played",
    "fill": "your own code opened cells",
    "python": "a move came from Python",
    "hint": "a hint was used",
    "overlay": "probabilities or an overlay were shown",
    "id": "its ID was copied",
}
_SOURCES = {
    "board": "the board was given",
    "id": "the board came from an ID",
    "seed": "it has a seed",
}


def why_unranked(now: Round) -> str | None:
    """Return why a win of this round would not rank, as a clause, or None if it would."""
    reasons = [
        _SOURCES.get(now.deal.source),
        now.replayed and "the board is replayed",
        level_name(now.deal.size) is None and "the size is custom",
        now.rules.win_by_flags and "flags can win",
        *(reason for kind, reason in _HELP.items() if kind in now.helped),
        now.used_undo and "undo was used",
    ]
    return next((reason for reason in reasons if reason), None)


def mode_of(now: Round) -> str:
    """Return "arcade" if any of a round was played in that mode, and else "classic"."""
    return "arcade" if "arcade" in now.helped else "classic"
