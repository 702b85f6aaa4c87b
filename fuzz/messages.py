"""Any messages are acted on or refused with `MinesError`, and each frame can be sent."""

import json
import tempfile
from pathlib import Path
from random import Random

from ipymines import MinesError, Minesweeper, Records
from ipymines.widget._messages import _ARGUMENTS

KINDS = sorted(_ARGUMENTS)
ODD = [None, True, -1, 1.5, float("nan"), 2**70, "", "\ud800", "<b>", [], [0], [[], {}], {"a": 1}]
SMALL = [0, 1, 2, 3, 4, 5]
DEALS = [{}, {"level": "small"}, {"mode": "classic"}, {"mode": "arcade"}, {"no_guess": True}]
DEALS += [{"rows": 2, "cols": 7, "mines": 0}, {"strict_chord": True}, {"first_click": "any"}]
DEALS += [{name: odd} for name in ("level", "mode", "rows", "no_guess") for odd in ODD]
CELLS = [[0, 0], [1, 4], [5, 2], [9, 9]]
USUAL = {
    "options": DEALS,
    **dict.fromkeys(["near", "from", "to"], CELLS),
    **dict.fromkeys(["on", "cheat", "no_guess"], (True, False)),
    "theme": ["dark"],
    "speed": ["max"],
    "how": ["only", "add", "remove"],
    "level": ["small"],
    "mode": ["classic", "arcade"],
    "name": ["A", " ", "x" * 99],
    "skin": ["mine", "nuke"],
    "id": ["m1-AAEABAAAAAABEEWVvBc"],
}
_folder = tempfile.TemporaryDirectory()


def run(data):
    stream, errors = iter(data), []

    def pick(choices):
        return choices[next(stream, 0) % len(choices)]

    def value(usual):
        return pick(ODD) if next(stream, 0) > 240 else pick(usual)

    path = Path(_folder.name, "records.sqlite")
    records = pick([False] * 7 + [True]) and Records(path)
    w = Minesweeper(rows=6, cols=6, mines=5, seed=1, mode="arcade", cheats=True, records=records)
    presenter = w._presenter
    presenter.failed = errors.append
    w._parts._referee.arcade.random = Random(0).random
    try:
        for seq, byte in enumerate(stream):
            kind = KINDS[byte % len(KINDS)]
            envelope = {"type": kind, "page": "p", "view": "a", "seq": seq}
            envelope |= {"deal": value([presenter.deal]), "time": value([seq, 0, 1e9])}
            arguments = {name: value(USUAL.get(name, SMALL)) for name in sorted(_ARGUMENTS[kind])}
            w._receive(w, envelope | arguments, [])
            with presenter.lock:
                frame = presenter.frame()
            json.dumps(frame, allow_nan=False, ensure_ascii=False, default=bytes.hex).encode()
        return w.revision
    finally:
        w.close()
        path.unlink(missing_ok=True)
        if strange := [error for error in errors if not isinstance(error, MinesError)]:
            raise strange[0]


def seeds():
    return [Random(seed).randbytes(400) for seed in range(40)]
