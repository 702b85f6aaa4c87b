"""The finished games that a widget keeps."""

from collections import deque
from dataclasses import dataclass

from ipymines.game import Game
from ipymines.game._round import Round

MAX_GAMES = 1000
MAX_BYTES = 200_000_000
_BYTES_A_CELL = 3.2
_BYTES_A_MOVE = 400


@dataclass
class _Entry:
    finished: Round
    size: int
    handed_out: Game

    def game(self) -> Game:
        """Return the finished game, anew if a user has restarted or reset the last one."""
        if self.handed_out._round is not self.finished:
            self.handed_out = Game._of(self.finished)
        return self.handed_out


class History:
    """The latest games, oldest first. The newest stays even if it alone is over the limit."""

    def __init__(self) -> None:
        self._entries: deque[_Entry] = deque()
        self._bytes = 0

    def add(self, game: Game) -> None:
        """Keep a copy of a finished game."""
        rows, cols = game.shape
        size = int(rows * cols * _BYTES_A_CELL) + len(game.moves) * _BYTES_A_MOVE
        copy = game.copy()
        self._entries.append(_Entry(copy._round, size, copy))
        self._bytes += size
        self.trim(spare=1)

    def trim(self, spare: int) -> None:
        """Drop old games until the limits hold, but for the newest `spare`."""
        while len(self._entries) > spare and (
            len(self._entries) > MAX_GAMES or self._bytes > MAX_BYTES
        ):
            self._bytes -= self._entries.popleft().size

    def games(self) -> list[Game]:
        """Return the games in a new list."""
        return [entry.game() for entry in list(self._entries)]
