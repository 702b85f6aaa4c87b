"""The trace player's widget. It gets everything once; `js/trace/recording.ts` declares what."""

import inspect
from collections.abc import Iterable
from types import CodeType
from typing import Any

import numpy as np
import traitlets

from ipymines.board import Spot
from ipymines.session import encodable
from ipymines.teach.checking import Run
from ipymines.teach.tracer import SMALL, Event, Log, Note, Worklist
from ipymines.widget import STATIC, GuardedWidget

# Variables are the bulk of a long recording, so only this many different sets are sent.
_MAX_TEXTS = 40_000
_NOWHERE = -SMALL, -SMALL


class TracePlayer(GuardedWidget):
    """Plays recordings wholly in the browser, so that it also works with no kernel."""

    _esm = STATIC / "trace.js"
    _css = STATIC / "widget.css"
    _recording = traitlets.Any().tag(sync=True)

    def __init__(self, runs: list[Run]) -> None:
        task = runs[0].attempt.task
        rows, cols = task.board.shape
        recording = {
            "rows": rows,
            "cols": cols,
            "counts": np.array(task.counts, dtype=np.int8).tobytes(),
            "start": task.start,
            "already": _cells(task.already),
            "runs": [_run(run, detailed=len(runs) == 1) for run in runs],
        }
        super().__init__(_recording=recording)


def _ints(values: Any) -> bytes:
    return np.array(values, dtype="<i4").tobytes()


def _cells(cells: Iterable[Spot | None]) -> bytes:
    return np.array([cell or _NOWHERE for cell in cells], dtype="<i2").tobytes()


class _Texts(dict[str, int]):
    """Numbers each text when it is first seen, so that it is sent once."""

    def __missing__(self, text: str) -> int:
        self[text] = len(self)
        return self[text]


def _run(run: Run, *, detailed: bool) -> dict[str, Any]:
    log, attempt, cycle = run.log, run.attempt, run.cycle
    texts = _Texts({"": 0})
    place = attempt.guard.place
    flagged = [(log.codes.index(place[0]), place[1])] if place and place[0] in log.codes else []
    return {
        "name": encodable(run.name),
        "verdict": encodable(run.verdict),
        "right": attempt.right,
        "cutShort": not log.complete and cycle is None,
        "printed": encodable(attempt.guard.printed.text),
        "totals": {"calls": run.calls, "depth": run.max_depth, "waiting": run.max_waiting},
        "functions": [
            {"name": code.co_name, "coordinates": run.coordinates[code.co_name], **_source(code)}
            for code in log.codes
        ],
        "flaggedLines": cycle.lines if cycle else flagged,
        "cycle": _cells(cycle.cells if cycle else []),
        "steps": {
            "event": bytes(log.events),
            "call": _ints(log.call_at),
            "line": _ints(log.line_at),
            "cell": _cells(run.cells),
            "text": _ints(_step_texts(log, texts) if detailed else []),
        },
        "calls": {
            **{
                name: _ints([getattr(call, name) for call in log.calls])
                for name in ("function", "parent", "depth", "first", "last")
            },
            "label": _ints([texts[call.label] for call in log.calls]),
        },
        "opened": {"cell": _cells(run.order), "step": _ints([log.opened_at[c] for c in run.order])},
        "missed": _cells(attempt.missed if run.error is None else []),
        "extra": _cells(attempt.extra),
        "worklist": _worklist(run, run.worklist, texts) if run.worklist else None,
        "texts": [encodable(text) for text in texts],
    }


def _step_texts(log: Log, texts: _Texts) -> list[int]:
    """Return, for each step, its variables or what it returned or raised."""
    known: dict[int, int] = {}
    found = []
    for step, variables in enumerate(log.variables_at):
        if log.events[step] in (Event.RETURN, Event.YIELD, Event.RAISE):
            found.append(texts[log.remarks.get(step, "")])
            continue
        if id(variables) not in known and len(texts) < _MAX_TEXTS:
            known[id(variables)] = texts[", ".join(f"{name}={note}" for name, note in variables)]
        found.append(known.get(id(variables), 0))
    return found


def _source(code: CodeType) -> dict[str, Any]:
    try:
        lines, first = inspect.getsourcelines(code)
    except (OSError, SyntaxError):
        lines, first = [], code.co_firstlineno
    shown = [encodable(line.rstrip().expandtabs(4)) for line in lines]
    # Functions of one file may be nested. Its name is no business of a saved notebook's reader.
    return {"file": hash(code.co_filename) % 2**31, "first": first, "lines": shown}


def _worklist(run: Run, worklist: Worklist, texts: _Texts) -> dict[str, Any]:
    def cell(item: Note, row: int) -> Spot | None:
        return (item[row], item[1 - row]) if isinstance(item, tuple) else None

    count = int(np.searchsorted(worklist.came, run.steps))
    items = worklist.items[:count]
    row = max((0, 1), key=lambda row: run.judge.score(cell(item, row) for item in items))
    return {
        "name": worklist.name,
        "kind": worklist.kind,
        "cell": _cells(cell(item, row) for item in items),
        "label": _ints([texts["…" if item is None else str(item)] for item in items]),
        "came": _ints(worklist.came[:count]),
        "went": _ints(worklist.went[:count]),
    }
