"""Puts a widget's parts together."""

from collections.abc import Callable
from functools import partial

from ipymines.game import Game
from ipymines.game._move import Status
from ipymines.widget._assistants import Assistants
from ipymines.widget._clicks import Clicks
from ipymines.widget._controller import Receiver
from ipymines.widget._follower import Follower
from ipymines.widget._history import History
from ipymines.widget._presenter import Presenter
from ipymines.widget._profile import Profile
from ipymines.widget._referee import Referee
from ipymines.widget._reviewer import Reviewer
from ipymines.widget._scorer import Scorer
from ipymines.widget._selection import Selection


class Parts:
    """A position gets only the parts that look. Callers hold the lock."""

    def __init__(
        self,
        presenter: Presenter,
        profile: Profile,
        history: History,
        set_trait: Callable[[str, object], None],
        *,
        cheats: bool,
    ) -> None:
        self._presenter = presenter
        self._profile = profile
        self._history = history
        self._set_trait = set_trait
        self._assistants = assistants = Assistants(presenter)
        self.overlay = assistants.overlay
        self.selection = Selection(presenter, partial(set_trait, "selection"))
        self._scorer = Scorer(presenter, profile)
        self._referee: Referee | None = None
        self._follower: Follower | None = None
        self.receivers: list[Receiver] = [assistants, self.selection, self._scorer]
        presenter.parts += self.selection, self._scorer
        if isinstance(game := presenter.subject, Game) and assistants.dealer:
            self._referee = referee = Referee(presenter, game, cheats, partial(set_trait, "mode"))
            reviewer = Reviewer(presenter, game, history)
            clicks = Clicks(presenter, game, assistants.dealer, referee, profile)
            self.receivers += clicks, referee, reviewer
            presenter.parts += referee, reviewer  # the reviewer's fields replace others', so last

    def follow(self, announce: Callable[[Status, int], None], *, arcade: bool) -> None:
        """Begin to hear of the game's changes."""
        presenter, dealer = self._presenter, self._assistants.dealer
        if isinstance(game := presenter.subject, Game) and dealer and self._referee:
            self._follower = Follower(game, presenter, dealer, self._keep, announce)
            if arcade:
                self._referee.enter_arcade()

    def stop_following(self) -> None:
        """Hear no more of the game."""
        if self._follower:
            self._follower.stop()
        self._follower = None

    def choose_theme(self, theme: object) -> None:
        """Take the menu's choice of theme, and remember it."""
        self._set_trait("theme", theme)
        self._profile.remember("theme", str(theme))

    def _keep(self, finished: Game) -> None:
        self._history.add(finished)
        self._scorer.finish(finished)
