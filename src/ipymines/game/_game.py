"""Game: the public face of the engine."""

import numbers
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, Self, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

from ipymines.board import (
    FLAG,
    WRONG_FLAG,
    Board,
    Grid,
    MinesError,
    Position,
    Surface,
    Window,
    cell_on,
    describe,
    frozen,
    position_over,
    show,
    switch,
    whole_number,
)
from ipymines.game import _id
from ipymines.game._audience import Audience
from ipymines.game._bot import Bot, Strategy
from ipymines.game._deal import Deal, Progress, new_deal
from ipymines.game._field import Fill
from ipymines.game._move import Action, Move, Status, frame_of_moves
from ipymines.game._progress import paced, reporting
from ipymines.game._round import Round, Step
from ipymines.game._rules import Rules
from ipymines.solver import Hint, probabilities
from ipymines.solver.hints import explain, first_click_hint

if TYPE_CHECKING:
    import pandas as pd

FirstClick = Literal["open", "safe", "any"]
_Scalar = TypeVar("_Scalar", bound=np.generic)


class Game(Surface):
    """A game of Minesweeper. It is safe to use from several threads.

    Parameters
    ----------
    level : str or Board, optional
        "small", "beginner" (the default), "relaxed", "intermediate", "expert" or "million"; or a
        board to play exactly as it is.
    rows, cols, mines : int, optional
        A custom size, instead of a level. Sides run from 1 to 10,000.
    seed : int, optional
        From 0 to 2**53 - 1. A seed, a size and a first click always give the same board.
    first_click : {"open", "safe", "any"}, default "open"
        "open" keeps mines off the first cell and, where there is room, off its neighbours. "safe"
        protects that cell only, and "any" nothing.
    no_guess : bool, default False
        Whether logic alone can clear the board from the first click, which then opens an area
        whatever `first_click` says. That click searches for the board, and raises `MinesError` if
        it finds none.
    question_marks : bool, default False
        Whether `flag` cycles through flag, question mark and blank.
    strict_chord : bool, default False
        Whether chording a number that touches a wrong flag loses, whatever the flag count.
    win_by_flags : bool, default False
        Whether flags on exactly the mines also win, once a cell is open.
    clock : callable, default time.monotonic
        Returns the time in seconds.

    Examples
    --------
    >>> game = Game(Board([[0, 0, 0, 1], [0, 0, 0, 0]]))
    >>> game.reveal(0, 0).opened
    6
    >>> print(game)
    ..1#
    ..1#
    >>> _ = game.reveal(1, 3)
    >>> game.status
    'won'
    """

    # So that `game.first_click = "any"` raises, instead of seeming to change a rule.
    __slots__ = ("__weakref__", "_arrays", "_audience", "_changes", "_fill", "_lock", "_round")

    def __init__(
        self,
        level: str | Board | None = None,
        *,
        rows: SupportsIndex | None = None,
        cols: SupportsIndex | None = None,
        mines: SupportsIndex | None = None,
        seed: SupportsIndex | None = None,
        first_click: FirstClick | None = None,
        no_guess: bool = False,
        question_marks: bool = False,
        strict_chord: bool = False,
        win_by_flags: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        rules = Rules().updated(
            first_click,
            no_guess=no_guess,
            question_marks=question_marks,
            strict_chord=strict_chord,
            win_by_flags=win_by_flags,
        )
        clock = _working_clock(clock)
        deal = new_deal(
            None,
            level,
            rows=rows,
            cols=cols,
            mines=mines,
            seed=seed,
            first_click=first_click,
            no_guess=rules.no_guess or None,
        )
        self.__setstate__(Round(deal, rules, clock))

    def __setstate__(self, state: Round) -> None:
        self._round = state
        self._lock = threading.RLock()
        self._audience: Audience[Game] = Audience()
        self._changes = 0
        self._fill: Fill | None = None
        self._arrays: dict[str, NDArray[Any]] = {}

    def __getstate__(self) -> Round:
        with self._lock:
            state = self._round.copy()
        state.watch.clock = time.monotonic  # a user's clock may not pickle
        return state

    @classmethod
    def _of(cls, state: Round) -> Self:
        game = cls.__new__(cls)
        game.__setstate__(state)
        return game

    # Moves. `_time` is the move's `elapsed` as a browser or a replay measured it, and `_clicked`
    # says that a player made it in a widget.

    def reveal(
        self,
        row: SupportsIndex,
        col: SupportsIndex,
        *,
        _time: float | None = None,
        _clicked: bool = False,
    ) -> Move | None:
        """Open a cell, cascading if it is a zero. Return None if nothing would change.

        Examples
        --------
        >>> Game(Board.from_text("...*.")).reveal(0, 0).opened
        3
        """
        return self._play("reveal", row, col, None, _time, _clicked)

    def flag(
        self,
        row: SupportsIndex,
        col: SupportsIndex,
        *,
        on: bool | None = None,
        _time: float | None = None,
        _clicked: bool = False,
    ) -> Move | None:
        """Toggle a covered cell's flag, or set or clear it by `on`. Return None if unchanged.

        Examples
        --------
        >>> game = Game()
        >>> _ = game.flag(0, 0)
        >>> game.mines_left, game.flag(0, 0, on=True)
        (9, None)
        """
        return self._play(
            "flag", row, col, None if on is None else switch("on", on), _time, _clicked
        )

    def chord(
        self,
        row: SupportsIndex,
        col: SupportsIndex,
        *,
        _time: float | None = None,
        _clicked: bool = False,
    ) -> Move | None:
        """Open the other neighbours of a number that has as many flags. Otherwise return None.

        Examples
        --------
        >>> game = Game(Board.from_text("*..."))
        >>> _ = game.reveal(0, 1), game.flag(0, 0)
        >>> game.chord(0, 1).opened
        2
        """
        return self._play("chord", row, col, None, _time, _clicked)

    def undo(self) -> Move | None:
        """Take back the last move and return it; None if there is none or the game is over.

        Examples
        --------
        >>> game = Game()
        >>> game.flag(0, 0) == game.undo() == game.redo()
        True
        """
        return self._advance(Round.undo)

    def redo(self) -> Move | None:
        """Make the last undone move again and return it; None if there is none."""
        return self._advance(Round.redo)

    def _play(
        self,
        action: Action,
        row: object,
        col: object,
        on: bool | None,
        at: float | None,
        clicked: bool,
    ) -> Move | None:
        with self._lock:
            cell = cell_on(self.shape, row, col)
            now = self._round
            if now.awaits_search and action == "reveal" and now.field.code(*cell) != FLAG:
                with reporting(self._audience.watchers) as progress:
                    self._search(*cell, progress)
            return self._advance(lambda now: now.play(action, *cell, on, at, self._fill, clicked))

    @property
    def _awaits_search(self) -> bool:
        return self._round.awaits_search

    def _search(self, row: int, col: int, progress: Progress) -> None:
        """Find the no-guess layout for a first reveal, so that the reveal need not wait."""
        with self._lock:
            deal, cell = self._round.deal, cell_on(self.shape, row, col)
            if not self._awaits_search or (deal.found and deal.found[0] == cell):
                return
        board = deal.search(*cell, paced(progress, after=0))
        with self._lock:
            if not deal.fixed:
                deal.found = cell, board

    def _advance(self, take_step: Callable[[Round], Step | None]) -> Move | None:
        with self._lock:
            now = self._round
            was_fixed = now.deal.fixed
            try:
                step = take_step(now)
                if step:
                    self._changed(step.windows)
            except BaseException:
                # Interrupting a loop of moves is an everyday thing in a notebook.
                now.recover(was_fixed=was_fixed)
                self._changes += 1
                self._arrays.clear()
                self._audience.tell_watchers([Window(0, 0, *self.shape)])
                raise
            return step.move if step else None

    def _changed(self, windows: list[Window] | None) -> None:
        self._changes += 1
        self._arrays.clear()
        self._audience.tell(self, windows)

    # The solver

    def probabilities(self) -> NDArray[np.float64]:
        """Return `solver.probabilities(game.position)`: each cell's exact chance of a mine.

        Examples
        --------
        >>> game = Game(Board.from_text("*..."))
        >>> _ = game.reveal(0, 1)
        >>> game.probabilities()
        array([[0.5, nan, 0.5, 0. ]])
        """
        return probabilities(self.position)

    def hint(self) -> Hint | None:
        """Return the best cell to open next and the reason, or None after the end.

        It is `solver.hint(game.position)`, except that it knows when a first click is protected.

        Examples
        --------
        >>> Game("expert").hint().cell
        (3, 3)
        """
        return self._hint(None)

    def _hint(self, near: tuple[int, int] | None = None) -> Hint | None:
        with self._lock:
            if self.status._over:
                return None
            position, start = self.position, self._round.safe_start()
            fixed = self._round.deal.fixed
            if start is None:  # that any first click is safe is no secret
                self._round.helped.add("hint")
        return first_click_hint(position, start, fixed=fixed) if start else explain(position, near)

    def autoplay(self, strategy: Strategy = "best") -> Status:
        """Play on to the end, and return the status.

        Parameters
        ----------
        strategy : {"best", "fast"} or callable, default "best"
            "fast" guesses the safest cell, and "best" looks ahead. A function gets a `Position`
            and returns the `(row, col)` to reveal. If it fails, the moves so far stay.

        Examples
        --------
        >>> Game("expert", no_guess=True).autoplay()
        'won'
        """
        bot = self._bot(strategy)
        while cell := bot.choose():
            bot.play(cell)
        return self.status

    def _bot(self, strategy: Strategy) -> Bot:
        return Bot(self, strategy)

    # The clock

    def pause(self, *, _time: float | None = None) -> None:
        """Stop the clock until `resume` or the next move. A finished game ignores this.

        Examples
        --------
        >>> game = Game()
        >>> game.pause()
        >>> game.paused
        True
        """
        with self._lock:
            if not self.paused and not self.status._over:
                self._round.watch.pause(_time)
                self._changed([])

    def resume(self) -> None:
        """End a pause."""
        with self._lock:
            if self.paused:
                self._round.watch.resume()
                self._changed([])

    @property
    def paused(self) -> bool:
        """Whether the game is paused."""
        return self._round.watch.paused

    @property
    def elapsed(self) -> float:
        """Seconds since the first reveal, without pauses. The end of the game stops it."""
        with self._lock:
            return self._round.watch.read()

    # Other games

    def restart(self) -> None:
        """Start again on the same board. A no-guess or ID game opens its first cell again.

        Examples
        --------
        >>> game = Game(seed=1)
        >>> _ = game.reveal(4, 4)
        >>> board = game.board
        >>> game.restart()
        >>> game.status, game.board == board
        ('ready', True)
        """
        with self._lock:
            old = self._round
            self._begin(Round(old.deal, old.rules, old.watch.clock, replayed=old.deal.fixed))

    def reset(
        self,
        level: str | Board | None = None,
        *,
        rows: SupportsIndex | None = None,
        cols: SupportsIndex | None = None,
        mines: SupportsIndex | None = None,
        seed: SupportsIndex | None = None,
        first_click: FirstClick | None = None,
        no_guess: bool | None = None,
        question_marks: bool | None = None,
        strict_chord: bool | None = None,
        win_by_flags: bool | None = None,
        clock: Callable[[], float] | None = None,
    ) -> None:
        """Deal a new game in place. It takes `Game`'s arguments; omitted ones keep their values.

        Without `seed`, the new seed follows from the old one. After a given board or an ID, the
        deal is a random one of that size.

        Examples
        --------
        >>> game = Game("expert")
        >>> game.reset(mines=120)
        >>> game
        <Game 16×30, 120 mines, ready>
        """
        with self._lock:
            old = self._round
            rules = old.rules.updated(
                first_click,
                no_guess=False if no_guess is None and isinstance(level, Board) else no_guess,
                question_marks=question_marks,
                strict_chord=strict_chord,
                win_by_flags=win_by_flags,
            )
            clock = old.watch.clock if clock is None else _working_clock(clock)
            deal = new_deal(
                old.deal,
                level,
                rows=rows,
                cols=cols,
                mines=mines,
                seed=seed,
                first_click=first_click,
                no_guess=rules.no_guess or None,
            )
            self._begin(Round(deal, rules, clock))

    def _begin(self, fresh: Round) -> None:
        if fresh.deal.opening and not fresh.field.opened:
            fresh.play("reveal", *fresh.deal.opening, None, None, self._fill, clicked=True)
        self._round = fresh
        self._changed(None)

    def copy(self) -> Self:
        """Return an independent game as this one stands: paused, and with no subscribers.

        Examples
        --------
        >>> game = Game()
        >>> _ = game.copy().flag(0, 0)
        >>> game.moves
        []
        """
        with self._lock:
            return self._of(self._round.copy())

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def after(self, moves: SupportsIndex) -> Self:
        """Return an independent, paused game as this one stood after its first `moves` moves.

        Examples
        --------
        >>> game = Game(Board.from_text(".*."))
        >>> _ = game.reveal(0, 0), game.reveal(0, 1)
        >>> game.status, game.after(1).status
        ('lost', 'playing')
        """
        with self._lock:
            count = whole_number("moves", moves, 0, len(self._round.done))
            return self._of(self._round.after(count))

    @property
    def id(self) -> str:
        """URL-safe text that holds the layout, the rules and the first click.

        Reading it raises `MinesError` before the layout is fixed, and above 65,536 cells.
        """
        with self._lock:
            deal = self._round.deal
            if not deal.fixed:
                raise MinesError("this game has no ID yet: reveal a cell first, to fix its layout")
            return _id.encode(_id.Contents(deal.board, self._round.rules, deal.first_reveal))

    @classmethod
    def from_id(cls, game_id: str) -> Self:
        """Return the game that an ID holds, with its first cell open.

        Examples
        --------
        >>> game = Game("expert")
        >>> _ = game.reveal(3, 3)
        >>> Game.from_id(game.id).position == game.position
        True
        """
        game = cls()
        game._open_id(game_id)
        return game

    def _open_id(self, game_id: object) -> None:
        board, rules, first = _id.decode(game_id)
        with self._lock:
            self._begin(Round(Deal(board, "id", opening=first), rules, self._round.watch.clock))

    def subscribe(self, callback: Callable[["Game"], object]) -> Callable[[], None]:
        """Call `callback(game)` after every change, and return a function that stops this.

        A callback's error stops neither the move nor other callbacks. It is shown in the game's
        widget if there is one, and logged to the "ipymines" logger.

        Examples
        --------
        >>> game = Game()
        >>> stop = game.subscribe(lambda game: print(game.mines_left))
        >>> _ = game.flag(0, 0)
        9
        >>> stop()
        """
        return self._audience.subscribe(_function("callback", callback))

    # State

    @property
    def status(self) -> Status:
        """Equal to "ready" while no cell is open, then "playing", and at last "won" or "lost"."""
        return self._round.field.status

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        return self._round.deal.board.shape

    @property
    def mine_count(self) -> int:
        """The number of mines."""
        return self._round.deal.board.mine_count

    @property
    def mines_left(self) -> int:
        """The mines less the flags, which can be negative."""
        with self._lock:
            won = self.status is Status.WON
            return 0 if won else self.mine_count - self._round.field.flag_count

    @property
    def seed(self) -> int | None:
        """The seed that deals this board, or None for a given board or an ID."""
        return self._round.deal.seed

    @property
    def moves(self) -> list[Move]:
        """The moves so far, without undone ones, in a new list."""
        with self._lock:
            return [step.move for step in self._round.done]

    def to_frame(self) -> "pd.DataFrame":
        """Return `moves` as a pandas table: a row a move, and a column for each of its fields.

        Examples
        --------
        >>> game = Game(Board.from_text("...*."))
        >>> _ = game.reveal(0, 0)
        >>> game.to_frame()
              action  row  col  opened  time
        move
        0     reveal    0    0       3   0.0
        """
        return frame_of_moves(self.moves)

    def _as_array(self) -> Grid:
        return self.view

    @property
    def board(self) -> Board:
        """The layout. It is provisional until the first reveal moves mines out of the way."""
        with self._lock:
            return self._round.deal.lend()

    @property
    def mines(self) -> NDArray[np.bool_]:
        """`board.mines`, which is provisional until the first reveal."""
        return self.board.mines

    @property
    def counts(self) -> NDArray[np.int8]:
        """`board.counts`, which is provisional until the first reveal."""
        return self.board.counts

    @property
    def view(self) -> NDArray[np.int8]:
        """What the player sees, 0 to 8 or a `Cell`: a read-only int8 snapshot."""
        with self._lock:
            if not self.status._over:
                return self._round.field.snapshot()
            return self._derived("view", lambda: self._shown(slice(None), slice(None)))

    @property
    def revealed(self) -> NDArray[np.bool_]:
        """The safe cells that are open: a read-only bool snapshot."""
        return self._derived("revealed", lambda: self._round.field.snapshot() >= 0)

    @property
    def flags(self) -> NDArray[np.bool_]:
        """The flagged cells, right or wrong: a read-only bool snapshot."""
        return self._derived("flags", lambda: (self.view == FLAG) | (self.view == WRONG_FLAG))

    @property
    def position(self) -> Position:
        """What the player knows. After a loss, what they knew before the fatal move."""
        with self._lock:
            if self.status is not Status.LOST:
                return position_over(self.view, self.mine_count)
            before = self._round.field.copy()
            before.revert(self._round.done[-1].effect)
            return position_over(before.snapshot(), self.mine_count)

    def _derived(self, name: str, make: Callable[[], NDArray[_Scalar]]) -> NDArray[_Scalar]:
        """Return an array that is worked out at most once between changes."""
        with self._lock:
            if name not in self._arrays:
                self._arrays[name] = make()
            return frozen(self._arrays[name])

    def _shown(self, rows: slice, cols: slice) -> Grid:
        with self._lock:
            return self._round.field.shown(self._round.deal.board, rows, cols)

    def __repr__(self) -> str:
        paused = ", paused" if self.paused else ""
        return f"<Game {describe(self.shape, self.mine_count)}, {self.status}{paused}>"


_Function = TypeVar("_Function", bound=Callable[..., object])


def _function(name: str, value: _Function) -> _Function:
    if not callable(value):
        raise MinesError(f"{name} must be a function, not {show(value)}")
    return value


def _working_clock(clock: Callable[[], float]) -> Callable[[], float]:
    try:
        reading = _function("clock", clock)()
    except TypeError as error:
        raise MinesError(f"clock must be a function of no arguments: {error}") from error
    if not isinstance(reading, numbers.Real):
        raise MinesError(f"clock must return a number of seconds, not {show(reading)}")
    return clock
