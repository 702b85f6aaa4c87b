"""Opens the records file, and refuses one that it could harm.

Each operation has a connection of its own, because widgets call from several threads. The journal
is SQLite's default, because its write-ahead log does not work on a network folder.
"""

import atexit
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from ipymines.board import MinesError
from ipymines.game import log
from ipymines.records._schema import APPLICATION_ID, VERSION, upgrade

_Result = TypeVar("_Result")
PATIENT_SECONDS = 20.0
"""How long to wait for a locked file when there is nothing else to do."""
BRIEF_SECONDS = 0.5
"""And when a player is waiting, or there will be another try."""
_DAMAGED = "is damaged, or is not a records file; move it aside to start a new one"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_FULL: "cannot grow, because its disk is full; free some space",
    sqlite3.SQLITE_IOERR: "cannot be read or written; check that its disk is there and not full",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is; allow writing, or use another file",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; check that it is a file, in a writable folder",
}


class RecordsError(MinesError):
    """The records file cannot be used. It has been left as it was."""

    __module__ = "ipymines"


class Write(Generic[_Result]):
    """A change of the file that waits for its turn, and then holds its result.

    `run` gets a transaction, and the result of any earlier try: an interrupt may have come just
    after that one was committed.
    """

    def __init__(self, run: Callable[[sqlite3.Connection, _Result | None], _Result]) -> None:
        self.run: Callable[[sqlite3.Connection, _Result | None], _Result] | None = run
        self.tried: _Result | None = None

    def withdraw(self) -> None:
        """Spare the file this write, which a later one makes needless."""
        self.run = None

    @property
    def result(self) -> _Result | None:
        """What it returned, once it is committed."""
        return None if self.run else self.tried


class Database:
    """One file, which the first write creates, and the writes that are waiting for it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.waiting: list[Write[Any]] = []
        self._flushing = threading.Lock()
        self._found_sound = False

    def queue(self, statement: str, *values: object) -> None:
        """Add a statement to the waiting writes. Running it twice must do no harm."""
        self.waiting.append(Write(lambda to, _: to.execute(statement, values).rowcount))

    def flush(self, patience: float = BRIEF_SECONDS) -> None:
        """Make the waiting writes in order, or raise `RecordsError` and keep those not made."""
        with self._flushing:
            while self.waiting:
                write = self.waiting[0]
                if run := write.run:
                    with self.writing(patience) as connection:
                        write.tried = run(connection, write.tried)
                    write.run = None
                del self.waiting[0]

    def error(self, cause: str = _DAMAGED) -> RecordsError:
        """Return an error about this file."""
        return RecordsError(f"the records file {self.path} {cause}")

    @contextmanager
    def reading(self, patience: float = PATIENT_SECONDS) -> Iterator[sqlite3.Connection]:
        """Give one consistent view of the records, which are empty if there is no file yet.

        It includes the waiting writes, unless something is in their way. A file of an older
        version stays as it is until it is written to.
        """
        with suppress(RecordsError):
            self.flush()
        with self._explaining():
            if self.path.exists():
                with closing(self._connect("rw", patience)) as connection:
                    connection.execute("BEGIN")
                    if self._has_tables(connection):
                        yield connection
                        return
            with closing(sqlite3.connect(":memory:")) as connection:
                upgrade(connection)
                yield connection

    @contextmanager
    def writing(self, patience: float = PATIENT_SECONDS) -> Iterator[sqlite3.Connection]:
        """Give a transaction, which is committed whole or not at all."""
        with self._explaining():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(self._connect("rwc", patience)) as connection:
                # Writing to a damaged file could destroy what can still be rescued. The scan reads
                # all of it, so it is made once in a process, and before taking the write lock.
                if not self._found_sound and self._has_tables(connection):
                    if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                        raise self.error()
                    self._found_sound = True
                connection.execute("BEGIN IMMEDIATE")
                self._has_tables(connection)  # another program may have changed it meanwhile
                upgrade(connection)
                yield connection
                connection.commit()

    def _connect(self, mode: str, patience: float) -> sqlite3.Connection:
        # An empty authority makes a Windows network path, //server/share, a legal one.
        address = self.path.as_uri()
        if not address.startswith("file:///"):
            address = address.replace("file:", "file://", 1)
        return sqlite3.connect(
            f"{address}?mode={mode}", timeout=patience, isolation_level=None, uri=True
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
        if owner != APPLICATION_ID or version < 1:
            raise self.error()
        if version > VERSION:
            raise self.error(
                f"is of version {version}, and only 1 to {VERSION} can be read; upgrade ipymines"
            )
        return True

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            self._found_sound &= code == sqlite3.SQLITE_BUSY
            raise self.error(_CAUSES.get(code, _DAMAGED)) from error
        except OSError as error:
            cause = f"cannot be reached ({error.strerror}); use a folder that you can write to"
            raise self.error(cause) from error


_databases: dict[str, Database] = {}
if hasattr(os, "register_at_fork"):  # the waiting writes are the parent's to make
    os.register_at_fork(after_in_child=_databases.clear)


def database_at(path: Path) -> Database:
    """Return this process's one `Database` for a file."""
    return _databases.setdefault(os.path.realpath(path), Database(path))


@atexit.register
def _flush_all() -> None:
    for database in list(_databases.values()):
        try:
            database.flush(PATIENT_SECONDS)
        except RecordsError as error:
            log.error("%s games or choices were not saved: %s", len(database.waiting), error)
