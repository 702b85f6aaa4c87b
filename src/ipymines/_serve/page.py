"""What a visitor's kernel shows: the game, and beside it the leaderboard that it counts for."""

from typing import Any

import ipywidgets

from ipymines._serve.standings import Standings
from ipymines.records import VisitorsRecords
from ipymines.widget import Minesweeper


def page(level: str, mode: Any, path: str, visitor: str) -> Any:
    """Return the page's widgets."""
    records = VisitorsRecords(path, visitor)
    game = Minesweeper(level, mode=mode, records=records, resume=True, instant=False)
    box = ipywidgets.Box([game, Standings(game, records).panel])
    box.add_class("ipymines-served")
    return box
