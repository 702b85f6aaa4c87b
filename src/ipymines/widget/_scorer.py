"""Ranking, the result of a game, and the records that the menus show."""

from typing import Any

from ipymines.arcade._achievements import DEFAULT_SKIN, GOALS, SKINS
from ipymines.board import LEVELS, MinesError, Window, choice, switch
from ipymines.game import Game
from ipymines.records._account import Account, Entry
from ipymines.records._names import MAX_LENGTH, checked_name
from ipymines.records._ranking import why_unranked
from ipymines.records._records import MODES
from ipymines.records._summary import Summary, summarise
from ipymines.widget._base import encodable
from ipymines.widget._messages import Message
from ipymines.widget._presenter import Frame, Presenter
from ipymines.widget._profile import Profile

NO_RECORDS = "This widget keeps no records, because it was made with records=False."


class Scorer:
    """Stores each game that ends, before anyone is asked for a name."""

    messages = frozenset({"get-records", "sign", "skin", "dismiss-trouble"})

    def __init__(self, presenter: Presenter, profile: Profile) -> None:
        self._presenter = presenter
        self._profile = profile
        self._game = presenter.subject if isinstance(presenter.subject, Game) else None
        self._signable: int | None = None
        """The latest score. A name that was being typed may come just after a new deal."""
        self.changed(None)

    def changed(self, windows: list[Window] | None) -> None:
        """Forget the last result at a fresh start."""
        if windows is None:
            self._summary: Summary | None = None
            self._entry: Entry | None = None
            self._name, self._signed = "", False
            self._unranked: str | None = None

    def finish(self, game: Game) -> None:
        """Store a game that has just ended, unless another widget has put it in the same file."""
        profile, now = self._profile, game._round
        if profile.account is None:
            return
        self._unranked = why_unranked(now)
        if profile.account.records.path in now.recorded:
            return
        summary = self._summary = self._summary or summarise(now)
        self._entry = profile.using(lambda mine: mine.add(game, summary), "This game is not saved")
        if self._entry:
            now.recorded.add(profile.account.records.path)
        if self._entry and self._entry.place:
            self._signable, self._name = self._entry.id, self._entry.name or ""
        if profile.trouble or (self._entry and (self._entry.place or self._entry.unlocked)):
            self._presenter.refresh()

    def frame(self) -> Frame:
        """Return the skin and any reason for not ranking, and after the end, the result."""
        game, profile = self._game, self._profile
        # What is looked at after the end changes nothing.
        if game and profile.account and self._summary is None:
            self._unranked = why_unranked(game._round)
        return {
            "skin": profile.skin,
            "unranked": self._unranked,
            "result": self._result(game) if game and game.status._over else None,
            "trouble": profile.trouble and encodable(profile.trouble),
        }

    def _result(self, game: Game) -> Frame:
        self._summary, entry = self._summary or summarise(game._round), self._entry
        return {
            **self._summary._asdict(),
            "seconds": float(self._summary.seconds),
            "score": entry
            and entry.place
            and {
                "id": entry.id,
                "place": entry.place,
                "name": self._name,
                "signed": self._signed,
                "longest": MAX_LENGTH,
            },
            "unlocked": [_skin(skin, unlocked=True) for skin in entry.unlocked] if entry else [],
        }

    def close(self) -> None:
        """Do nothing, as no work is ever left over."""

    def receive(self, message: Message) -> dict[str, Any] | None:
        """Act on a message, and return any reply. What a player can put right is in its error."""
        if message.type == "dismiss-trouble":
            self._profile.trouble = None
            return None
        try:
            if message.type == "get-records":
                return self._records(**message.arguments)
            (self._sign if message.type == "sign" else self._wear)(**message.arguments)
        except MinesError as error:
            text = encodable(str(error))
            return {"error": text[0].upper() + text[1:].removesuffix(".") + "."}
        return {}

    def _account(self) -> Account:
        if self._profile.account is None:
            raise MinesError(NO_RECORDS)
        return self._profile.account

    def _sign(self, score: object, name: object) -> None:
        if self._signable is None or score != self._signable:
            raise MinesError("That score is no longer waiting for a name.")
        self._account().sign(self._signable, name)
        self._name, self._signed = checked_name(name), True

    def _wear(self, skin: object) -> None:
        skin = choice("a skin", skin, SKINS)
        if skin != DEFAULT_SKIN and skin not in self._account().unlocks():
            raise MinesError(f"That skin is locked. {GOALS[skin]}.")
        self._profile.remember("skin", skin)

    def _records(self, level: object, mode: Any, no_guess: object) -> dict[str, Any]:
        account = self._account()
        mode, no_guess = choice("mode", mode, MODES), switch("no_guess", no_guess)
        level = choice("level", level, LEVELS)
        scores = account.records.leaderboard(level, mode=mode, no_guess=no_guess)
        statistics, unlocks = account.statistics(mode, no_guess), account.unlocks()
        return {
            "scores": [
                {"id": s.id, "name": s.name, "seconds": s.seconds, "date": s.date.isoformat()}
                for s in scores
            ],
            "statistics": [
                {"level": name, **statistics[name]._asdict()}
                for name in (*LEVELS, None)
                if name in statistics
            ],
            "skins": [
                _skin(skin, unlocked=skin == DEFAULT_SKIN or skin in unlocks) for skin in SKINS
            ],
        }


def _skin(name: str, *, unlocked: bool) -> Frame:
    return {"name": name, "goal": str(GOALS.get(name, "")), "unlocked": unlocked}
