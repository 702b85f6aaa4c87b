"""A whole game as plain data that JSON can hold, for saved files and for records.

Transcripts that were stored must always be readable. A field may be added if it has a default, and
any other change needs a new version of both formats.

=============  ====================================================================================
rows, cols     The shape.
layout         Base 64 of a bit for each cell in reading order, highest bit first, 1 for a mine.
fixed          False while the first reveal may still move mines.
source, seed   "random", "seed", "board" or "id"; and the seed, or null.
first_reveal   The first safe cell that was revealed, or null.
opening        The cell that a restart opens by itself, or null.
rules          The fields of `Rules`.
moves, undone  Lists of [action, row, col, opened, time]; `undone` is in the order of redoing.
               A flag adds the mark that it left: "flag", "question" or "blank". If a student's
               function chose the cells that a move opened, it adds their indices in reading order.
elapsed        Seconds.
clicks         For each action, all its clicks, wasted and undone ones too.
=============  ====================================================================================
"""

import base64
import time
from collections import Counter
from dataclasses import asdict, fields
from typing import Any, cast, get_args

import numpy as np

from ipymines.board import (
    HIDDEN,
    QUESTION,
    Board,
    Grid,
    Mask,
    MinesError,
    board_shape,
    cell_on,
    choice,
    packed,
    resolve_seed,
    show,
    switch,
    unpacked,
    whole_number,
)
from ipymines.game._deal import Deal, Source
from ipymines.game._field import MAX_FILLED_CELLS, Fill
from ipymines.game._game import Game
from ipymines.game._move import Action, Move
from ipymines.game._round import MARKS, Round, Step
from ipymines.game._rules import Rules

Transcript = dict[str, Any]
_ON = {"flag": True, "question": None, "blank": False}
_FIELDS = [
    "rows",
    "cols",
    "layout",
    "fixed",
    "source",
    "seed",
    "first_reveal",
    "opening",
    "rules",
    "moves",
    "undone",
    "elapsed",
    "clicks",
]
_LONGEST_TIME = 1e12


def transcribe(game: Game) -> Transcript:
    """Return all that it takes to go on with a game."""
    with game._lock:
        now = game._round
        deal, (rows, cols) = now.deal, game.shape
        return {
            "rows": rows,
            "cols": cols,
            "layout": base64.b64encode(packed(deal.board)).decode(),
            "fixed": deal.fixed,
            "source": deal.source,
            "seed": deal.seed,
            "first_reveal": deal.first_reveal and list(deal.first_reveal),
            "opening": deal.opening and list(deal.opening),
            "rules": asdict(now.rules),
            "moves": [_entry(now, step) for step in now.done],
            "undone": [_entry(now, step) for step in reversed(now.undone)],
            "elapsed": float(game.elapsed),
            "clicks": {action: now.clicks[action] for action in get_args(Action)},
        }


def _entry(now: Round, step: Step) -> list[Any]:
    move, patches = step.move, step.effect.patches
    entry: list[Any] = [move.action, move.row, move.col, move.opened, float(move.time)]
    if move.action == "flag":
        return [*entry, step.mark]
    if "fill" not in now.helped:
        return entry
    opened = np.zeros(now.deal.board.shape, dtype=np.int8)
    for patch in patches:
        patch.revert(opened)  # which writes a covered cell's code
    return [*entry, np.flatnonzero(opened).tolist()]


def replay(transcript: object) -> Game:
    """Return the game that a transcript holds, paused unless it is over, or raise `MinesError`."""
    data = _object("a saved game", transcript, _FIELDS)
    rules = _object("its rules", data["rules"], [field.name for field in fields(Rules)])
    now = Round(_deal(data), Rules().updated(**rules), time.monotonic, replayed=True)
    done, undone = _list("moves", data["moves"]), _list("undone", data["undone"])
    first_reveal = now.deal.first_reveal
    for number, entry in enumerate(done + undone):
        try:
            now.done.append(_step(now, entry))
        except MinesError as error:
            raise MinesError(f"move {number} of this game, {show(entry)}: {error}") from None
    now.deal.first_reveal = first_reveal
    started = any(step.move.action == "reveal" for step in now.done)
    last_time = now.done[-1].move.time if now.done else 0.0
    for _ in undone:
        if now.undo() is None:
            raise MinesError("this game's undone moves include its end, which cannot be undone")
    seconds = _seconds("elapsed", data["elapsed"], last_time)
    now.watch.hold(seconds, started=started or seconds > 0, paused=not now.field.status._over)
    clicks = _object("its clicks", data["clicks"], list(get_args(Action)))
    counts = {action: whole_number("clicks", count, 0, 2**53) for action, count in clicks.items()}
    now.clicks = Counter(cast("dict[Action, int]", counts))
    return Game._of(now)


def _deal(data: Transcript) -> Deal:
    shape = board_shape(data["rows"], data["cols"])
    try:
        bits = base64.b64decode(data["layout"], validate=True)
    except (TypeError, ValueError):
        raise MinesError(f"a layout must be base 64 text, not {show(data['layout'])}") from None
    if len(bits) != -(-shape[0] * shape[1] // 8):
        raise MinesError(
            f"a layout of {len(bits):,} bytes does not fit {shape[0]}×{shape[1]} cells"
        )
    deal = Deal(
        unpacked(bits, shape),
        cast(Source, choice("source", data["source"], get_args(Source))),
        None if data["seed"] is None else resolve_seed(data["seed"]),
        fixed=switch("fixed", data["fixed"]),
    )
    for name in "first_reveal", "opening":
        if data[name] is not None:
            cell = cell_on(shape, *_list(name, data[name], 2))
            if deal.board.mines[cell] or not deal.fixed:
                raise MinesError(f"{name} must be a safe cell of a fixed layout, not {cell}")
            setattr(deal, name, cell)
    if not deal.fixed and deal.seed is None:
        raise MinesError("a layout that is not yet fixed needs a seed")
    return deal


def _step(now: Round, entry: object) -> Step:
    parts = _list("a move", entry, 5, 6)
    action = cast(Action, choice("its action", parts[0], get_args(Action)))
    row, col = cell_on(now.deal.board.shape, parts[1], parts[2])
    seconds = _seconds("its time", parts[4], now.done[-1].move.time if now.done else 0.0)
    mark = choice("its mark", parts[-1], _ON) if action == "flag" else None
    fill = _fill(now, parts[5]) if len(parts) == 6 and not mark else None
    if action != "flag" and not now.deal.fixed:
        raise MinesError("it opens a cell before the layout is fixed")
    over = now.field.status._over
    effect = None if over else now._apply(action, row, col, _ON.get(mark or "question"), fill)
    if effect is None or (mark and MARKS[now.field.code(row, col)] != mark):
        raise MinesError("it cannot be played there")
    if effect.opened != whole_number("its count of cells", parts[3], 0, 2**53):
        raise MinesError(f"it opens {effect.opened:,} cells on this layout")
    return Step(Move(action, row, col, effect.opened, seconds), effect)


def _fill(now: Round, indices: object) -> Fill:
    size = now.deal.board.mines.size
    if size > MAX_FILLED_CELLS:
        raise MinesError(f"only boards of up to {MAX_FILLED_CELLS:,} cells list a move's cells")
    cells = [whole_number("a cell", index, 0, size - 1) for index in _list("its cells", indices)]
    now.helped.add("fill")

    def fill(board: Board, view: Grid, _row: int, _col: int) -> Mask:
        opened = np.zeros(board.shape, dtype=bool)
        opened.flat[cells] = True
        opened &= ~board.mines & ((view == HIDDEN) | (view == QUESTION))
        return opened

    return fill


def _object(name: str, value: object, keys: list[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise MinesError(f"{name} must be an object, not {show(value)}")
    if missing := [key for key in keys if value.get(key, ...) is ...]:
        raise MinesError(f"{name} must have {', '.join(missing)}")
    return {key: value[key] for key in keys}


def _list(name: str, value: object, *lengths: int) -> list[Any]:
    if not isinstance(value, list) or (lengths and len(value) not in lengths):
        items = f" of {' or '.join(map(str, lengths))} items" if lengths else ""
        raise MinesError(f"{name} must be a list{items}, not {show(value)}")
    return value


def _seconds(name: str, value: Any, earliest: float) -> float:
    if type(value) not in (int, float) or not earliest <= value <= _LONGEST_TIME:
        raise MinesError(f"{name} must be a number of seconds from {earliest}, not {show(value)}")
    return float(value)
