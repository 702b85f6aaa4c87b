"""The mode that a session plays in, and arcade's timer."""

from concurrent.futures import Future
from dataclasses import replace

from ipymines.arcade import Arcade
from ipymines.game import Change, Engine, Mode, Rules, State
from ipymines.session._scheduler import Worker

# So that a game on a slow or stopped clock of its own is not asked about without pause.
_SHORTEST_WAIT = 0.02


class Modes:
    """Holds the `Arcade` while the mode is arcade, and wakes it for a star or a boost's end.

    Arcade turns question marks on. They are only lent: the game gets its own rule back when the
    mode or the session ends.
    """

    def __init__(self, engine: Engine, worker: Worker, *, cheats: bool) -> None:
        self._engine, self._worker, self._cheats = engine, worker, cheats
        self.arcade: Arcade | None = None
        self.wanted: Mode = "classic"
        """The mode of the next game to begin."""
        self.marks_lent = False

    @property
    def mode(self) -> Mode:
        """The mode of the present game."""
        return "arcade" if self.arcade else "classic"

    def begin_in_arcade(self, *, marks: bool) -> None:
        """Put the game that the session begins with under arcade's rules."""
        state = self._engine.state
        self.wanted, self.arcade = "arcade", Arcade(self._engine, cheats=self._cheats)
        self.marks_lent = marks and not (state.own_rules or state.rules).question_marks
        if self.marks_lent:
            self._set_marks(on=True)
        self._set_timer()

    def prepare_for(self, state: State) -> None:
        """Take up the mode of a game that is about to be resumed."""
        self.wanted = state.conduct.mode
        self.marks_lent = self.wanted == "arcade" and state.rules.question_marks

    def next_rules(self) -> Rules:
        """Return the player's own rules, which an ID's do not replace."""
        state = self._engine.state
        if state.own_rules is None and state.deal.source == "id":
            return Rules(question_marks=self.arcade is not None)
        return state.own_rules or state.rules

    def changed(self, change: Change, *, fresh: bool) -> None:
        """Pass a change on to arcade's rules."""
        if fresh and self.wanted != self.mode:
            self.arcade = None if self.arcade else Arcade(self._engine, cheats=self._cheats)
        if self.arcade:
            self.arcade.changed(change)
        self._set_timer()

    def cheat_boost(self, time: float | None) -> None:
        """Start a boost, if that is allowed."""
        if self.arcade:
            self.arcade.cheat_boost(time)
            self._set_timer()

    def close(self, heir: "Modes | None") -> None:
        """Stop the timer, and give the game its rules back, unless an heir plays it as arcade."""
        self._worker.cancel()
        if self.arcade:
            self.arcade.drop_wheel()
        if heir:
            heir.marks_lent |= self.marks_lent
            return
        if self.arcade:
            self.arcade.end()
        if self.marks_lent:
            self._set_marks(on=False)

    def _set_marks(self, *, on: bool) -> None:
        state = self._engine.state
        if state.own_rules:
            state.own_rules = replace(state.own_rules, question_marks=on)
        else:
            state.rules = replace(state.rules, question_marks=on)

    def _set_timer(self) -> None:
        wait = self.arcade.seconds_to_wait() if self.arcade else None
        if self.arcade and wait is not None:
            self._worker.submit(self.arcade.place_star, self._woken, max(wait, _SHORTEST_WAIT))
        else:
            self._worker.cancel()

    def _woken(self, outcome: Future[None]) -> None:
        outcome.result()
        self._set_timer()
