"""Records: what users read from the file."""

import os
import sys
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Literal, SupportsIndex

import platformdirs

from ipymines.board import (
    MinesError,
    choice,
    level_name,
    needed,
    resolve_size,
    show,
    switch,
    whole_number,
)
from ipymines.game import MAX_ID_CELLS, MODES, Game
from ipymines.records._database import Database, database_at
from ipymines.records._names import UNNAMED
from ipymines.records._packing import unpack

if TYPE_CHECKING:
    import pandas as pd

PLACES = 10
RANKED = "won AND unranked IS NULL AND level = ? AND mode = ? AND no_guess = ?"
_DTYPES = {
    "id": "int64",
    "date": "object",
    "account": "string",
    "name": "string",
    "level": "string",
    "rows": "int64",
    "cols": "int64",
    "mines": "int64",
    "mode": "string",
    "no_guess": "bool",
    "won": "bool",
    "seconds": "float64",
    "moves": "int64",
    "clicks": "int64",
    "bbbv": "Int64",
    "solved_bbbv": "Int64",
    "unranked": "string",
}


@dataclass(frozen=True, slots=True)
class Score:
    """A place on a leaderboard.

    Attributes
    ----------
    name : str
        As it was typed, or "Anonymous".
    seconds : float
    date : datetime.datetime
        When the game ended, in UTC.
    id : int
        For `Records.game`.
    """

    name: str
    seconds: float
    date: datetime
    id: int


def default_path() -> Path:
    """Return the file that `Records()` uses."""
    in_browser = sys.platform == "emscripten"  # where only JupyterLite's drive outlasts the page
    usual = "/drive/.ipymines" if in_browser else platformdirs.user_data_dir("ipymines", False)
    folder = os.environ.get("IPYMINES_HOME") or usual
    return Path(folder, "records.sqlite").expanduser().absolute()


class Records:
    """The games that were finished in widgets. Reading them stores nothing of its own.

    A file that cannot be used raises `RecordsError`, and is left as it is.

    Parameters
    ----------
    path : str or path-like, optional
        By default, records.sqlite in the folder that IPYMINES_HOME names, or else in the user's
        data folder. Several people can share one file.

    Examples
    --------
    >>> Records().leaderboard("expert")
    []
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        name = os.fspath(path) if isinstance(path, os.PathLike) else path
        if path is not None and not (isinstance(name, str) and name and "\0" not in name):
            raise MinesError(f"path must name a file, such as 'class.sqlite', not {show(path)}")
        # Absolute, so that it stays the same file when a notebook changes folder.
        self._path = Path(name).expanduser().absolute() if name else default_path()

    @property
    def path(self) -> Path:
        """The file."""
        return self._path

    @property
    def _database(self) -> Database:
        return database_at(self._path)

    def leaderboard(
        self, level: str, *, mode: Literal["classic", "arcade"] = "classic", no_guess: bool = False
    ) -> list[Score]:
        """Return a level's ten fastest ranked wins. Of equal times, the earlier comes first."""
        if level is None:
            raise MinesError("level must be a name such as 'expert', not None")
        name = level_name(resolve_size(level, None, None, None))
        board = name, choice("mode", mode, MODES), switch("no_guess", no_guess)
        with self._database.reading() as connection:
            rows = connection.execute(
                f"SELECT name, seconds, date, id FROM games WHERE {RANKED} "
                f"ORDER BY seconds, id LIMIT {PLACES}",
                board,
            ).fetchall()
        try:
            return [
                Score(str(name or UNNAMED), float(seconds), datetime.fromisoformat(date), number)
                for name, seconds, date, number in rows
            ]
        except (TypeError, ValueError) as error:
            raise self._database.error() from error

    def to_frame(self) -> "pd.DataFrame":
        """Return a pandas table of every finished game, oldest first.

        Examples
        --------
        >>> list(Records().to_frame().columns[:5])
        ['id', 'date', 'account', 'name', 'level']
        """
        pandas = needed("pandas", "to_frame")
        with self._database.reading() as connection:
            rows = connection.execute(f"SELECT {', '.join(_DTYPES)} FROM games ORDER BY id")
            frame: pd.DataFrame = pandas.DataFrame(rows.fetchall(), columns=list(_DTYPES))
        try:
            frame = frame.astype(_DTYPES)
            frame["date"] = pandas.to_datetime(frame["date"], utc=True, format="ISO8601")
        except (TypeError, ValueError) as error:
            raise self._database.error() from error
        frame.insert(len(_DTYPES) - 1, "ranked", frame["won"] & frame["unranked"].isna())
        return frame

    def game(self, id: SupportsIndex) -> Game:  # noqa: A002 - the column's name
        """Return a finished game with its moves, if its board has up to 65,536 cells."""
        number = whole_number("id", id, 0, 2**63 - 1)
        with self._database.reading() as connection:
            found = connection.execute(
                "SELECT data, rows * cols FROM games LEFT JOIN transcripts ON game = id "
                "WHERE id = ?",
                (number,),
            ).fetchone()
        if found is None:
            raise MinesError(f"no game has the id {number}; to_frame() lists those that there are")
        if found[0] is None:
            raise MinesError(
                f"moves are kept for boards of up to {MAX_ID_CELLS:,} cells, "
                f"and game {number} had {found[1]:,}"
            )
        return unpack(found[0], self._database, f"game {number}")

    def __repr__(self) -> str:
        return f"Records({str(self.path)!r})"


class VisitorsRecords(Records):
    """A records file as one visitor to a served page uses it, whom no login names."""

    def __init__(self, path: str, visitor: str) -> None:
        super().__init__(path)
        self.visitor = visitor
