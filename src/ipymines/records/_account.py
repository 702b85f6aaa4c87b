"""One player's share of a records file: what a widget writes, and what its menus show."""

import getpass
import json
import os
import sqlite3
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple, TypedDict

from ipymines.arcade import earned
from ipymines.board import MinesError, level_name
from ipymines.game import MAX_ID_CELLS, Assist, State, Status
from ipymines.records._database import BRIEF_SECONDS, Write, database_at
from ipymines.records._names import checked_name
from ipymines.records._packing import pack
from ipymines.records._ranking import UNRANKED, why_unranked
from ipymines.records._records import PLACES, RANKED, Records, VisitorsRecords, default_path
from ipymines.records._schema import version_of
from ipymines.records._summary import Summary
from ipymines.records._unfinished import DISCARD, UnfinishedGames


class Entry(NamedTuple):
    """A stored game, and what it has earned."""

    id: int | None
    """None if it was not stored, because it had been resumed and finished elsewhere."""
    best: float | None = None
    """The player's best ranked time on its leaderboard, before this game."""
    place: int | None = None
    """On its leaderboard, from 1."""
    unlocked: tuple[str, ...] = ()
    name: str | None = None
    """The last one that the player gave, which a score has until it is signed."""


class Statistics(TypedDict):
    """The games that a player played at one level, ranked or not, and the best ranked time."""

    level: str | None
    games: int
    wins: int
    streak: int
    best_streak: int
    best_seconds: float | None


class PastGame(TypedDict):
    """One of a player's finished games. `solved` is the 3BV that was cleared."""

    id: int
    date: str
    won: bool
    seconds: float
    solved: int | None
    has_moves: bool


class Account:
    """One player's games, settings and unlocks in a records file. Each login has its own.

    A write only joins the file's queue, so it never waits. `database.flush` makes it.
    """

    def __init__(self, records: Records) -> None:
        self.records = records
        self.database = database_at(records.path)
        visitor = records.visitor if isinstance(records, VisitorsRecords) else None
        self._name = visitor or ("" if records.path == default_path() else _login())
        self.unfinished = UnfinishedGames(self.database, self._name)

    def add(self, state: State, summary: Summary) -> Write[Entry]:
        """Store a finished game, once. Its score stands whether or not it is ever given a name."""
        size = state.deal.size
        row = {
            "date": datetime.now(UTC).isoformat(timespec="seconds"),
            "account": self._name,
            "level": level_name(size),
            "mode": state.conduct.mode,
            "no_guess": state.rules.no_guess,
            **size._asdict(),
            "won": state.status is Status.WON,
            "seconds": summary["seconds"],
            "moves": state.done,
            "clicks": summary["clicks"],
            "bbbv": summary["bbbv"],
            "solved_bbbv": summary["solved"],
            "unranked": why_unranked(state),
            "key": state.key,
            "played": not state.conduct.assists & _OTHERS_MOVES,
        }
        copy = state.copy() if size.rows * size.cols <= MAX_ID_CELLS else None
        write: Write[Entry] = state.stored.setdefault(
            self.database, Write(partial(self._insert, row, copy))
        )
        self.database.waiting.append(write)
        return write

    def _insert(
        self,
        row: dict[str, Any],
        state: State | None,
        connection: sqlite3.Connection,
        tried: Entry | None,
    ) -> Entry:
        if tried and connection.execute(_IS_STORED, {**row, "id": tried.id}).fetchall():
            return tried
        if connection.execute("SELECT 1 FROM games WHERE key = :key", row).fetchall():
            return Entry(None)
        connection.execute(DISCARD, (row["key"],))
        board = [row[name] for name in ("level", "mode", "no_guess")]
        ((best,),) = connection.execute(
            f"SELECT min(seconds) + 0.0 FROM games WHERE {RANKED} AND account = ?",
            (*board, self._name),
        )
        ((number,),) = connection.execute(
            f"INSERT INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})", row
        ).execute("SELECT last_insert_rowid()")
        if state:
            connection.execute("INSERT INTO transcripts VALUES (?, ?)", (number, pack(state)))
        if not row["won"] or row["unranked"]:
            return Entry(number, best)
        ((place,),) = connection.execute(
            f"SELECT count(*) FROM games WHERE {RANKED} AND seconds <= ?",
            (*board, row["seconds"]),
        )
        unlock = "INSERT OR IGNORE INTO unlocks VALUES (?, ?, ?)"
        unlocked = tuple(
            skin
            for skin in earned(row["level"], row["seconds"])
            if connection.execute(unlock, (self._name, skin, number)).rowcount
        )
        if place > PLACES:
            return Entry(number, best, None, unlocked)
        name = self._last_name(connection)
        connection.execute(_SIGN, (name, number))
        return Entry(number, best, place, unlocked, name)

    def _last_name(self, connection: sqlite3.Connection) -> str | None:
        name = self._settings(connection).get("name")
        try:
            return checked_name(name)
        except MinesError:
            return None

    def sign(self, game_id: int, name: object) -> None:
        """Put a name to a score, and remember it for the next."""
        name = checked_name(name)
        self.database.queue(_SIGN, name, game_id)
        self.remember("name", name)

    def remember(self, setting: str, value: object) -> None:
        """Keep a choice for the next widget."""
        self.database.queue(_REMEMBER, self._name, setting, json.dumps(value))

    def settings(self) -> dict[str, Any]:
        """Return the remembered choices. They are for the caller to check."""
        with self.database.reading(BRIEF_SECONDS) as connection:
            return self._settings(connection)

    def own(self, game_ids: list[int]) -> set[int]:
        """Return those of some games that this player played."""
        query = (
            f"SELECT id FROM games WHERE account = ? AND id IN ({', '.join('?' * len(game_ids))})"
        )
        with self.database.reading() as connection:
            return {number for (number,) in connection.execute(query, (self._name, *game_ids))}

    def _settings(self, connection: sqlite3.Connection) -> dict[str, Any]:
        found = {}
        query = "SELECT name, value FROM settings WHERE account = ?"
        for name, value in connection.execute(query, (self._name,)):
            with suppress(TypeError, ValueError, RecursionError):
                found[name] = json.loads(value)
        return found

    def unlocks(self) -> set[str]:
        """Return the skins that have been earned."""
        with self.database.reading() as connection:
            query = "SELECT skin FROM unlocks WHERE account = ?"
            return {skin for (skin,) in connection.execute(query, (self._name,))}

    def statistics(self, mode: str, no_guess: bool) -> dict[str | None, Statistics]:
        """Return the figures for each level that has been played, with None for custom sizes."""
        games: dict[str | None, list[tuple[bool, float | None]]] = {}
        with self.database.reading() as connection:
            for level, won, seconds in connection.execute(
                "SELECT level, won, CASE WHEN won AND unranked IS NULL THEN seconds + 0.0 END "
                f"FROM games WHERE {_own_games(connection)} ORDER BY id",
                (self._name, mode, no_guess),
            ):
                games.setdefault(level, []).append((bool(won), seconds))
        return {level: _statistics(level, results) for level, results in games.items()}

    def past(self, level: str | None, mode: str, no_guess: bool) -> list[PastGame]:
        """Return the latest games that the player played at a level, oldest first."""
        with self.database.reading() as connection:
            found = connection.execute(
                "SELECT id, date || '', won, seconds + 0.0, solved_bbbv + 0, game FROM games "
                f"LEFT JOIN transcripts ON game = id WHERE {_own_games(connection)} AND level IS ? "
                f"ORDER BY id DESC LIMIT {_MOST_PAST}",
                (self._name, mode, no_guess, level),
            ).fetchall()
        return [
            PastGame(
                id=at, date=date, won=bool(won), seconds=time, solved=part, has_moves=bool(kept)
            )
            for at, date, won, time, part, kept in reversed(found)
        ]


_MOST_PAST = 200
_OTHERS_MOVES = {Assist.BOT, Assist.PYTHON}
_IS_STORED = (
    "SELECT 1 FROM games WHERE (id, date, account, seconds) = (:id, :date, :account, :seconds)"
)
_SIGN = "UPDATE games SET name = ? WHERE id = ?"
_REMEMBER = "INSERT OR REPLACE INTO settings VALUES (?, ?, ?)"


def _own_games(connection: sqlite3.Connection) -> str:
    """Return the condition for an account, a mode and `no_guess`: games that a person played.

    Rows from version 1 tell only by the reason why they do not rank.
    """
    reasons = ", ".join(f"'{UNRANKED[assist]}'" for assist in sorted(_OTHERS_MOVES))
    played = "played" if version_of(connection) > 1 else "NULL"
    guess = f"coalesce(unranked, '') NOT IN ({reasons})"
    return f"account = ? AND mode = ? AND no_guess = ? AND coalesce({played}, {guess})"


def _statistics(level: str | None, results: list[tuple[bool, float | None]]) -> Statistics:
    streaks = [sum(run) for _, run in groupby(won for won, _ in results)]
    best = min((seconds for _, seconds in results if seconds is not None), default=None)
    return Statistics(
        level=level,
        games=len(results),
        wins=sum(streaks),
        streak=streaks[-1],
        best_streak=max(streaks),
        best_seconds=best,
    )


def _login() -> str:
    # Everyone on a JupyterHub may have the same login on the machine.
    try:
        login = os.environ.get("JUPYTERHUB_USER") or getpass.getuser()
    except (KeyError, OSError):
        return ""
    return login.encode(errors="replace").decode()
