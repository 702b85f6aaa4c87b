"""The finished games that a widget keeps."""

from collections import deque

from ipymines.game import Game

MAX_GAMES = 1000
MAX_BYTES = 200_000_000
_BYTES_A_CELL = 3.2
_BYTES_A_MOVE = 400


class History:
    """The latest games, oldest first. The newest stays even if it alone is over the limit."""

    def __init__(self) -> None:
        self._entries: deque[tuple[Game, int]] = deque()
        self._bytes = 0

    def add(self, game: Game) -> None:
        """Keep a copy of a game."""
        rows, cols = game.shape
        size = int(rows * cols * _BYTES_A_CELL) + len(game.moves) * _BYTES_A_MOVE
        self._entries.append((game.copy(), size))
        self._bytes += size
        self.trim(spare=1)

    def trim(self, spare: int) -> None:
        """Drop old games until the limits hold, but for the newest `spare`."""
        while len(self._entries) > spare and (
            len(self._entries) > MAX_GAMES or self._bytes > MAX_BYTES
        ):
            self._bytes -= self._entries.popleft()[1]

    def games(self) -> list[Game]:
        """Return the games in a new list."""
        return [game for game, _ in list(self._entries)]
