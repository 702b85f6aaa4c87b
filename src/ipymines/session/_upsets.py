"""Changes that take the ground from under a page's moves while those are on their way."""

from ipymines.game import Action, Restart, State
from ipymines.session._actions import ABOUT_THIS_GAME, MOVES
from ipymines.session._facts import UpsetsShown

SPOILT_BY = {"began": ABOUT_THIS_GAME, "settled": (*MOVES, Restart)}
"""The actions that each kind of upset leaves without meaning."""


class Upsets:
    """Notes who has begun a game, fixed its layout or ended it, and when.

    Any other change leaves a page's later moves as good as they were, so those are played on top.
    """

    def __init__(self, state: State | None) -> None:
        self._began: dict[str, int] = {}
        self._settled: dict[str, int] = {}
        self._stage = state and (state.deal.fixed, state.over)

    def note(self, state: State, page: str, revision: int, *, fresh: bool) -> None:
        """Follow a change that a page made, or for "" one that none did."""
        stage = state.deal.fixed, state.over
        if fresh:  # all that matters to a page is the latest by another
            others = [each for each in self._began.items() if each[0] != page]
            self._began, self._settled = dict([*others[-1:], (page, revision)]), {}
        elif stage != self._stage:
            self._settled = {**self._settled, page: revision}
        self._stage = stage

    def note_other_subject(self, revision: int) -> None:
        """Note that the kernel has put this game or position in the place of another."""
        self._began = {"": revision}

    def spoil(self, action: Action, page: str, seen: int) -> bool:
        """Tell whether a page that had seen this revision would not have meant an action now."""
        return any(
            isinstance(action, SPOILT_BY[kind]) and other != page and revision > seen
            for kind, upsets in (("began", self._began), ("settled", self._settled))
            for other, revision in upsets.items()
        )

    def shown(self) -> UpsetsShown:
        """Return what lets a page come to the same verdicts."""
        return {"began": self._began, "settled": self._settled}
