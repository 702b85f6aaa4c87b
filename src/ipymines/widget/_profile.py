"""The player's remembered choices. Trouble with the records file never stops a game."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from ipymines.arcade._achievements import SKINS
from ipymines.board import MinesError, show
from ipymines.records import Records, RecordsError
from ipymines.records._account import Account

_Result = TypeVar("_Result")
THEMES = ("auto", "light", "dark", "classic")
# With any of these, the caller has said what to deal.
_DEALING = frozenset({"rows", "cols", "mines", "seed", "first_click", "no_guess"})


class Profile:
    """It has no account if the widget keeps no records."""

    def __init__(self, records: object) -> None:
        if isinstance(records, bool | np.bool_):
            records = Records() if records else None
        elif not isinstance(records, Records):
            raise MinesError(
                f"records must be True, False or Records('class.sqlite'), not {show(records)}"
            )
        self.account = Account(records) if records else None
        self.trouble: str | None = None
        """What went wrong the last time that the file was used."""
        self._choices = self.using(Account.settings, "Your choices are not loaded") or {}

    def using(self, use: Callable[[Account], _Result], otherwise: str) -> _Result | None:
        """Use the account. If there is none or that fails, return None."""
        try:
            result = use(self.account) if self.account else None
        except RecordsError as error:
            self.trouble = f"{otherwise}: {error}."
            return None
        self.trouble = None
        return result

    def remember(self, setting: str, value: str | bool) -> None:
        """Keep a choice for this widget, and for the next if possible."""
        self._choices[setting] = value
        self.using(lambda account: account.remember(setting, value), "That is not remembered")

    @property
    def theme(self) -> str:
        """The theme that was chosen last."""
        return self._chosen("theme", THEMES)

    @property
    def skin(self) -> str:
        """The skin that was chosen last."""
        return self._chosen("skin", SKINS)

    def dealing(self, level: object, options: dict[str, Any]) -> dict[str, Any]:
        """Return a new game's options, with the remembered switch unless they decide the deal."""
        given = {name for name, value in options.items() if value is not None}
        free = isinstance(level, str | None) and not given & _DEALING
        return (
            {**options, "no_guess": True}
            if free and self._choices.get("no_guess") is True
            else options
        )

    def _chosen(self, setting: str, known: tuple[str, ...]) -> str:
        choice = self._choices.get(setting)
        return choice if isinstance(choice, str) and choice in known else known[0]
