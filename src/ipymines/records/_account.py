"""One player's share of a records file: what a widget writes, and what its menus show."""

import getpass
import json
import os
import sqlite3
import zlib
from contextlib import suppress
from datetime import UTC, datetime
from itertools import groupby
from typing import Any, NamedTuple

from ipymines.arcade._achievements import earned
from ipymines.board import MinesError, level_name
from ipymines.game import Game
from ipymines.game._id import MAX_CELLS
from ipymines.game._transcript import transcribe
from ipymines.records._names import checked_name
from ipymines.records._ranking import mode_of, why_unranked
from ipymines.records._records import PLACES, RANKED, Records, default_path
from ipymines.records._summary import Summary


class Entry(NamedTuple):
    """A stored game, and what it has earned."""

    id: int
    place: int | None
    """On its leaderboard, from 1."""
    unlocked: list[str]
    name: str | None = None
    """The last one that the player gave, which a score has until it is signed."""


class Statistics(NamedTuple):
    """A player's games at one level, ranked or not, and the best ranked time."""

    games: int
    wins: int
    streak: int
    best_streak: int
    best_seconds: float | None


class Account:
    """In a shared file, each login has its own settings, unlocks and statistics."""

    def __init__(self, records: Records) -> None:
        self.records = records
        self._database = records._database
        self._name = records._player or ("" if records.path == default_path() else _login())

    def add(self, game: Game, summary: Summary) -> Entry:
        """Store a finished game. Its score stands whether or not it is ever given a name."""
        now, won = game._round, game.status == "won"
        size, unranked = now.deal.size, why_unranked(now)
        board = level_name(size), mode_of(now), now.rules.no_guess
        row = {
            "date": datetime.now(UTC).isoformat(timespec="seconds"),
            "account": self._name,
            **dict(zip(("level", "mode", "no_guess"), board, strict=True)),
            **size._asdict(),
            "won": won,
            "seconds": float(summary.seconds),
            "moves": len(now.done),
            "clicks": summary.clicks,
            "bbbv": summary.bbbv,
            "solved_bbbv": summary.solved,
            "unranked": unranked,
        }
        small = size.rows * size.cols <= MAX_CELLS
        moves = zlib.compress(json.dumps(transcribe(game)).encode()) if small else None
        with self._database.writing() as connection:
            ((number,),) = connection.execute(
                f"INSERT INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})", row
            ).execute("SELECT last_insert_rowid()")
            if moves:
                connection.execute("INSERT INTO transcripts VALUES (?, ?)", (number, moves))
            if not won or unranked:
                return Entry(number, None, [])
            ((place,),) = connection.execute(
                f"SELECT count(*) FROM games WHERE {RANKED} AND seconds <= ?",
                (*board, row["seconds"]),
            )
            unlock = "INSERT OR IGNORE INTO unlocks VALUES (?, ?, ?)"
            unlocked = [
                skin
                for skin in earned(board[0], summary.seconds)
                if connection.execute(unlock, (self._name, skin, number)).rowcount
            ]
            if place > PLACES:
                return Entry(number, None, unlocked)
            name = self._last_name(connection)
            connection.execute(_SIGN, (name, number))
        return Entry(number, place, unlocked, name)

    def _last_name(self, connection: sqlite3.Connection) -> str | None:
        name = self._settings(connection).get("name")
        try:
            return checked_name(name)
        except MinesError:
            return None

    def sign(self, game_id: int, name: object) -> None:
        """Put a name to a score, and remember it for the next."""
        name = checked_name(name)
        with self._database.writing() as connection:
            connection.execute(_SIGN, (name, game_id))
            connection.execute(_REMEMBER, (self._name, "name", json.dumps(name)))

    def remember(self, setting: str, value: str | bool) -> None:
        """Keep a choice for the next widget."""
        with self._database.writing() as connection:
            connection.execute(_REMEMBER, (self._name, setting, json.dumps(value)))

    def settings(self) -> dict[str, Any]:
        """Return the remembered choices. They are for the caller to check."""
        with self._database.reading() as connection:
            return self._settings(connection)

    def _settings(self, connection: sqlite3.Connection) -> dict[str, Any]:
        found = {}
        query = "SELECT name, value FROM settings WHERE account = ?"
        for name, value in connection.execute(query, (self._name,)):
            with suppress(TypeError, ValueError, RecursionError):
                found[name] = json.loads(value)
        return found

    def unlocks(self) -> set[str]:
        """Return the skins that have been earned."""
        with self._database.reading() as connection:
            query = "SELECT skin FROM unlocks WHERE account = ?"
            return {skin for (skin,) in connection.execute(query, (self._name,))}

    def statistics(self, mode: str, no_guess: bool) -> dict[str | None, Statistics]:
        """Return the figures for each level that has been played, with None for custom sizes."""
        games: dict[str | None, list[tuple[bool, float | None]]] = {}
        with self._database.reading() as connection:
            for level, won, seconds in connection.execute(
                "SELECT level, won, CASE WHEN won AND unranked IS NULL THEN seconds + 0.0 END "
                "FROM games WHERE account = ? AND mode = ? AND no_guess = ? ORDER BY id",
                (self._name, mode, no_guess),
            ):
                games.setdefault(level, []).append((bool(won), seconds))
        return {level: _statistics(results) for level, results in games.items()}


_SIGN = "UPDATE games SET name = ? WHERE id = ?"
_REMEMBER = "INSERT OR REPLACE INTO settings VALUES (?, ?, ?)"


def _statistics(results: list[tuple[bool, float | None]]) -> Statistics:
    streaks = [sum(run) for _, run in groupby(won for won, _ in results)]
    best = min((seconds for _, seconds in results if seconds is not None), default=None)
    return Statistics(len(results), sum(streaks), streaks[-1], max(streaks), best)


def _login() -> str:
    # Everyone on a JupyterHub may have the same login on the machine.
    try:
        login = os.environ.get("JUPYTERHUB_USER") or getpass.getuser()
    except (KeyError, OSError):
        return ""
    return login.encode(errors="replace").decode()
