"""The games that a player has left unfinished."""

import sqlite3
from functools import partial
from typing import Any, NamedTuple

from ipymines.board import Size
from ipymines.game import State, engine_of
from ipymines.records._database import BRIEF_SECONDS, Database, Write
from ipymines.records._packing import pack, unpack
from ipymines.records._schema import version_of

MOST_KEPT = 20
DISCARD = "DELETE FROM unfinished WHERE key = ?"
# A game that has been finished in one place must not come back from another.
_KEEP = """INSERT OR REPLACE INTO unfinished
    SELECT NULL, ?, ?, ?, ?, ?, ?, ?, ? WHERE NOT EXISTS (SELECT 1 FROM games WHERE key = ?)"""
_TRIM = f"""DELETE FROM unfinished WHERE id IN
    (SELECT id FROM unfinished WHERE account = ? ORDER BY id DESC LIMIT -1 OFFSET {MOST_KEPT})"""


class Kept(NamedTuple):
    """What a player knows an unfinished game by."""

    key: str
    size: Size
    seconds: float


class UnfinishedGames:
    """One account's latest unfinished games. As in `Account`, a write only joins the queue."""

    def __init__(self, database: Database, account: str) -> None:
        self._database, self._account = database, account
        self._last: tuple[str, Write[None]] | None = None
        self._data = b""

    def keep(self, key: str, copy: State) -> None:
        """Store a game as it stands. Nobody else may hold this copy."""
        earlier, self._last = self._last, (key, Write(partial(self._store, key, copy)))
        self._database.waiting.append(self._last[1])
        if earlier and earlier[0] == key:
            earlier[1].withdraw()

    def _store(self, key: str, state: State, connection: sqlite3.Connection, _: None) -> None:
        facts = *state.deal.size, float(state.watch.read()), state.conduct.replayed
        self._data = pack(state)
        connection.execute(_KEEP, (key, self._account, *facts, self._data, key))
        connection.execute(_TRIM, (self._account,))

    def keep_time(self, key: str, seconds: float) -> None:
        """Move the clock of the last save on, unless the game has been played further elsewhere."""
        update = "UPDATE unfinished SET seconds = ? WHERE key = ? AND data = ?"
        self._database.waiting.append(
            Write(lambda to, _: to.execute(update, (seconds, key, self._data)).rowcount)
        )

    def discard(self, key: str) -> None:
        """Forget a game."""
        self._database.queue(DISCARD, key)

    def latest(self) -> Kept | None:
        """Return the game that was stored last."""
        numbers = "rows + 0, cols + 0, mines + 0, seconds + 0.0"
        found = self._find(f"key, {numbers}", "account = ? ORDER BY id DESC", self._account)
        return Kept(found[0], Size(*found[1:4]), found[4]) if found else None

    def open(self, key: str) -> State | None:
        """Return a game, paused and ranked as it was, or None if it is no longer there."""
        if not (found := self._find("data, replayed, seconds + 0.0", "key = ?", key)):
            return None
        state = engine_of(unpack(found[0], self._database, "your unfinished game")).state
        state.key, state.conduct.replayed = key, bool(found[1])
        state.watch = state.watch.held(max(found[2], state.watch.read()), started=True, paused=True)
        return state

    def _find(self, columns: str, where: str, value: str) -> tuple[Any, ...]:
        with self._database.reading(BRIEF_SECONDS) as connection:
            if version_of(connection) < 2:
                return ()
            query = f"SELECT {columns} FROM unfinished WHERE {where}"
            return connection.execute(query, (value,)).fetchone() or ()
