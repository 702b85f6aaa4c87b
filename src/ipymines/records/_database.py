"""Opens the records file, and refuses one that it could harm.

Each operation has a connection of its own, because widgets call from several threads. The journal
is SQLite's default, because its write-ahead log does not work on a network folder.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ipymines.board import MinesError

VERSION = 1
_APPLICATION_ID = int.from_bytes(b"mine")
_BUSY_SECONDS = 20.0
# Every released version must go on opening: to change this, add a migration and raise VERSION.
_SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        date TEXT NOT NULL, -- ISO 8601, in UTC
        account TEXT NOT NULL,
        name TEXT,
        level TEXT,
        rows INTEGER NOT NULL,
        cols INTEGER NOT NULL,
        mines INTEGER NOT NULL,
        mode TEXT NOT NULL,
        no_guess INTEGER NOT NULL,
        won INTEGER NOT NULL,
        seconds REAL NOT NULL,
        moves INTEGER NOT NULL,
        clicks INTEGER NOT NULL,
        bbbv INTEGER,
        solved_bbbv INTEGER,
        unranked TEXT -- the reason, or NULL if a win ranks
    )""",
    """CREATE INDEX scores ON games (level, mode, no_guess, seconds)
        WHERE won AND unranked IS NULL""",
    """CREATE TABLE transcripts (
        game INTEGER PRIMARY KEY REFERENCES games,
        data BLOB NOT NULL -- JSON, compressed with zlib
    )""",
    """CREATE TABLE unlocks (
        account TEXT NOT NULL,
        skin TEXT NOT NULL,
        game INTEGER NOT NULL REFERENCES games,
        PRIMARY KEY (account, skin)
    )""",
    """CREATE TABLE settings (
        account TEXT NOT NULL,
        name TEXT NOT NULL,
        value TEXT NOT NULL, -- JSON
        PRIMARY KEY (account, name)
    )""",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)
_DAMAGED = "is damaged, or is not a records file; move it aside to start a new one"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program; try again",
    sqlite3.SQLITE_FULL: "cannot grow, because its disk is full; free some space",
    sqlite3.SQLITE_IOERR: "cannot be read or written; check that its disk is there and not full",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is; allow writing, or use another file",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; check that it is a file, in a writable folder",
}


class RecordsError(MinesError):
    """The records file cannot be used. It has been left as it was."""

    __module__ = "ipymines"


class Database:
    """One file, which the first write creates."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._found_sound = False

    def error(self, cause: str = _DAMAGED) -> RecordsError:
        """Return an error about this file."""
        return RecordsError(f"the records file {self.path} {cause}")

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Give one consistent view of the records, which are empty if there is no file yet."""
        with self._explaining():
            if self.path.exists():
                with closing(self._connect("rw")) as connection:
                    connection.execute("BEGIN")
                    if self._has_tables(connection):
                        yield connection
                        return
            with closing(sqlite3.connect(":memory:")) as connection:
                _create(connection)
                yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Give a transaction, which is committed whole or not at all."""
        with self._explaining():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(self._connect("rwc")) as connection:
                connection.execute("BEGIN IMMEDIATE")
                if not self._has_tables(connection):
                    _create(connection)
                elif not self._found_sound:
                    # Writing to a damaged file could destroy what can still be rescued.
                    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                        raise self.error()
                    self._found_sound = True
                yield connection
                connection.commit()

    def _connect(self, mode: str) -> sqlite3.Connection:
        # An empty authority makes a Windows network path, //server/share, a legal one.
        address = self.path.as_uri()
        if not address.startswith("file:///"):
            address = address.replace("file:", "file://", 1)
        return sqlite3.connect(
            f"{address}?mode={mode}", timeout=_BUSY_SECONDS, isolation_level=None, uri=True
        )

    def _has_tables(self, connection: sqlite3.Connection) -> bool:
        """Return False for a new file, and raise for one that is not ours to use."""
        ((owner, version, tables),) = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        )
        # SQLite takes a file of one byte for an empty one.
        if (owner, version, tables) == (0, 0, 0) and self.path.stat().st_size != 1:
            return False
        if owner != _APPLICATION_ID or version < 1:
            raise self.error()
        if version > VERSION:
            raise self.error(
                f"is of version {version}, and only {VERSION} can be read; upgrade ipymines"
            )
        return True

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            self._found_sound = False
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise self.error(_CAUSES.get(code, _DAMAGED)) from error
        except OSError as error:
            cause = f"cannot be reached ({error.strerror}); use a folder that you can write to"
            raise self.error(cause) from error


def _create(connection: sqlite3.Connection) -> None:
    for statement in _SCHEMA:
        connection.execute(statement)
