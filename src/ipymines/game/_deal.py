"""A game's layout, and where it came from."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from ipymines.board import (
    Board,
    MinesError,
    Size,
    Window,
    board_over,
    cleared,
    next_seed,
    random_layout,
    resolve_seed,
    resolve_size,
    show,
)
from ipymines.game._rules import Rules
from ipymines.solver.no_guess import search_layout

Progress = Callable[[float], None]
Source = Literal["random", "seed", "board", "id"]


@dataclass(slots=True)
class Deal:
    """A layout that is provisional until the first reveal fixes it."""

    board: Board
    source: Source
    seed: int | None = None
    fixed: bool = True
    shared: bool = False
    """Whether anyone else may hold `board`, which then must not be changed in place."""
    first_reveal: tuple[int, int] | None = None
    opening: tuple[int, int] | None = None
    """The cell that the game opens by itself whenever it starts."""
    found: tuple[tuple[int, int], Board] | None = None
    """A first reveal that is yet to be made, and its no-guess layout."""

    @property
    def size(self) -> Size:
        """The layout's sides and number of mines."""
        return Size(*self.board.shape, self.board.mine_count)

    def lend(self) -> Board:
        """Return the board for someone else to keep."""
        self.shared = True
        return self.board

    def copy(self) -> "Deal":
        """Return an independent deal of the same board."""
        self.shared = True
        return replace(self)

    def search(self, row: int, col: int, progress: Progress) -> Board:
        """Return a no-guess layout for a first reveal. It changes nothing, so it needs no lock."""
        window = self._protected(row, col, "open")
        search = search_layout(self.size, (row, col), window, self.seed or 0)
        try:
            while True:
                progress(next(search))
        except StopIteration as done:
            return board_over(done.value)

    def _protected(self, row: int, col: int, first_click: str) -> Window:
        rows, cols, mines = self.size
        window = Window.around(row, col, 1, (rows, cols))
        if first_click == "safe" or rows * cols - window.area < mines:
            return Window.around(row, col, 0, (rows, cols))
        return window

    def fix(self, row: int, col: int, rules: Rules) -> None:
        """Take note of a game's first reveal, and protect it if the layout is not yet fixed.

        A no-guess game must have `found` a layout for this cell.
        """
        if self.fixed or self.seed is None:
            pass
        elif self.found and rules.no_guess:
            self.opening, self.board = self.found
            self.found, self.shared = None, False
        elif rules.first_click != "any":
            window = self._protected(row, col, rules.first_click)
            self.board = cleared(self.board, window, self.seed, reuse=not self.shared)
        self.fixed = True
        # An ID opens this cell, and nobody wants a game that starts lost.
        if self.first_reveal is None and not self.board.mines[row, col]:
            self.first_reveal = row, col

    def unfix(self) -> None:
        """Go back to the provisional layout."""
        if self.seed is not None:
            self.board = board_over(random_layout(self.size, self.seed))
            self.fixed, self.shared, self.first_reveal, self.opening = False, False, None, None


def new_deal(previous: Deal | None, level: object, **options: object) -> Deal:
    """Return the deal that a call to `Game` or `Game.reset` asks for."""
    if isinstance(level, Board):
        for name, value in options.items():
            if value is not None:
                raise MinesError(
                    f"a given Board is played as it is, so leave out {name}={show(value)}"
                )
        return Deal(level, "board")
    if level is not None and not isinstance(level, str):
        raise MinesError(
            f"level must be a name such as 'expert' or a Board, not {show(level)}; "
            "for a custom size pass rows=, cols= and mines=, and for a layout Board(array)"
        )
    size = resolve_size(
        level,
        options["rows"],
        options["cols"],
        options["mines"],
        previous.size if previous else None,
    )
    source: Source
    if options["seed"] is None and previous and previous.seed is not None:
        seed, source = next_seed(previous.seed), previous.source
    else:
        seed = resolve_seed(options["seed"])
        source = "random" if options["seed"] is None else "seed"
    return Deal(board_over(random_layout(size, seed)), source, seed, fixed=False)
