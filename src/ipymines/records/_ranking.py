"""Which games rank."""

from ipymines.board import level_name
from ipymines.game import Assist, State

UNRANKED: dict[str, str] = {
    "board": "the board was given",
    "id": "the board came from an ID",
    "seed": "it has a seed",
    "replayed": "the board is replayed",
    "custom": "the size is custom",
    "win_by_flags": "flags can win",
    Assist.CHEAT: "a cheat was used",
    Assist.BOT: "the bot played",
    Assist.FILL: "your own code opened cells",
    Assist.PYTHON: "a move came from Python",
    Assist.HINT: "a hint was used",
    Assist.OVERLAY: "probabilities or an overlay were shown",
    Assist.COPIED_ID: "its ID was copied",
    Assist.UNDO: "undo was used",
    Assist.LEFT_WHEEL: "the wheel was left undecided",
}
"""Each cause, with its clause. Of several, the first is named."""


def why_unranked(state: State) -> str | None:
    """Return why a win of this game would not rank, as a clause, or None if it would."""
    causes = {
        state.deal.source,
        state.conduct.replayed and "replayed",
        level_name(state.deal.size) is None and "custom",
        state.rules.win_by_flags and "win_by_flags",
        *state.conduct.assists,
    }
    return next((clause for cause, clause in UNRANKED.items() if cause in causes), None)
