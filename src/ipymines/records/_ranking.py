"""Which games rank."""

from ipymines.board import level_name
from ipymines.game import Assist, State

_ASSISTS = {
    Assist.CHEAT: "a cheat was used",
    Assist.BOT: "the bot played",
    Assist.FILL: "your own code opened cells",
    Assist.PYTHON: "a move came from Python",
    Assist.HINT: "a hint was used",
    Assist.OVERLAY: "probabilities or an overlay were shown",
    Assist.COPIED_ID: "its ID was copied",
    Assist.UNDO: "undo was used",
}
_SOURCES = {
    "board": "the board was given",
    "id": "the board came from an ID",
    "seed": "it has a seed",
}


def why_unranked(state: State) -> str | None:
    """Return why a win of this game would not rank, as a clause, or None if it would."""
    reasons = [
        _SOURCES.get(state.deal.source),
        state.conduct.replayed and "the board is replayed",
        level_name(state.deal.size) is None and "the size is custom",
        state.rules.win_by_flags and "flags can win",
        *(reason for assist, reason in _ASSISTS.items() if assist in state.conduct.assists),
    ]
    return next((reason for reason in reasons if reason), None)
