"""The finished games that a session keeps."""

import weakref
from collections import deque
from dataclasses import dataclass

from ipymines.game import Game, State, engine_of, game_on

MAX_GAMES = 1000
MAX_BYTES = 200_000_000
_BYTES_A_CELL = 3.2
_BYTES_A_MOVE = 400


@dataclass
class _Entry:
    original: weakref.ref[State]
    finished: State
    size: int
    handed_out: Game

    def game(self) -> Game:
        """Return the finished game, anew if a user has restarted or reset the last one."""
        if engine_of(self.handed_out).state is not self.finished:
            self.handed_out = game_on(self.finished)
        return self.handed_out


class History:
    """The latest games, oldest first. The newest stays even if it alone is over the limit."""

    def __init__(self) -> None:
        self._entries: deque[_Entry] = deque()

    def add(self, state: State) -> None:
        """Keep a copy of a game, unless that was the last one to be added."""
        if not self._entries or self._entries[-1].original() is not state:
            size = int(state.cells.codes.size * _BYTES_A_CELL) + state.done * _BYTES_A_MOVE
            copy = state.copy()
            self._entries.append(_Entry(weakref.ref(state), copy, size, game_on(copy)))
            self.trim(spare=1)

    def trim(self, spare: int) -> None:
        """Drop old games until the limits hold, but for the newest `spare`."""
        size = sum(entry.size for entry in self._entries)
        while len(self._entries) > spare and (len(self._entries) > MAX_GAMES or size > MAX_BYTES):
            size -= self._entries.popleft().size

    def games(self) -> list[Game]:
        """Return the games in a new list."""
        return [entry.game() for entry in list(self._entries)]
