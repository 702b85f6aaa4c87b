"""The result of `check`."""

import html
import re

from ipymines.board import MinesError, Spot
from ipymines.teach._trace import Trace
from ipymines.teach.checking import FillRun, Judgement, Solution
from ipymines.teach.player import player_html

_MAX_DRAWN_SIDE = 20
# Translucent colours suit a light page and a dark one, and each mark has a sign of its own.
_CARD = (
    "border-left:4px solid {};background:{}14;border-radius:6px;padding:10px 14px;max-width:980px"
)
_WATCH = '<summary style="cursor:pointer;font-weight:650">Watch it happen, step by step</summary>'
_GOOD, _BAD = "#1f9d4d", "#e0323f"
_CELL = "display:grid;place-items:center;height:30px;border-radius:5px;font-weight:600;"


class Report:
    """What `check` found. It is true if the function passed.

    Attributes
    ----------
    passed : bool
    mistake : str or None
        The name of the root cause, such as "wraps-around".
    message : str
        The verdict in words, for a beginner. It does not give the solution away.
    score : float
        Partial credit from 0 to 1, by the skills shown. Only a pass scores 1.
    board : Board or None
        A small board on which the function is wrong.
    start : (row, col) or None
        The cell that it was started on.
    missed, extra : list of (row, col)
        The cells of that board which it should have opened, and should not have.
    cases : dict
        For each board's name, whether the function was right on it.
    """

    def __init__(self, solution: Solution, judgement: Judgement) -> None:
        self._solution = solution
        self.cases, finding, self._paragraphs, self.score = judgement
        self._attempt = attempt = finding.attempt if finding else None
        self.passed = finding is None
        self.mistake = finding.mistake if finding else None
        self.board = attempt.task.board if attempt else None
        self.start = attempt.task.start if attempt else None
        self.missed = sorted(attempt.missed) if attempt else []
        self.extra = sorted(attempt.extra) if attempt else []
        self._adapter = finding.adapter if finding else ""
        text = " ".join(filter(None, self._paragraphs))
        self.message = f"{text}\n\n{self._adapter}" if self._adapter else text

    def replay(self) -> Trace:
        """Trace the function on the board where it is wrong.

        Examples
        --------
        >>> from ipymines.teach import check
        >>> check(lambda counts, revealed, row, col: None).replay().order
        []
        """
        if self._attempt is None:
            raise MinesError("the function passed, so there is no mistake to replay; use trace")
        return Trace(FillRun(self._solution, self._attempt.task, {}))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"<Report: {self.mistake or 'passed'}. {self.message}>"

    def _repr_html_(self) -> str:
        colour = _GOOD if self.passed else _BAD
        title = "✓ Passed" if self.passed else f"✗ Not yet: {self.mistake}"
        parts = [f'<div style="font-size:1.15em;font-weight:650">{title}</div>']
        parts += [_paragraph(text) for text in self._paragraphs if text]
        if self.mistake == "wrong-signature":
            parts.append(f'<pre style="margin-top:8px">{html.escape(self._adapter)}</pre>')
        elif self._attempt:
            right = sum(self.cases.values())
            parts.append(self._drawing())
            # A second run of a function that remembers would show another story than this card.
            if self.mistake != "leftover-state":
                player = player_html([FillRun(self._solution, self._attempt.task, {})])
                parts.append(f'<details style="margin-top:8px">{_WATCH}{player}</details>')
            lines = "".join(
                f"<div>{'✓' if passed else '✗'} {html.escape(name)}</div>"
                for name, passed in self.cases.items()
            )
            summary = f"Right on {right} of {len(self.cases)} boards"
            parts.append(
                f'<details style="margin-top:8px"><summary>{summary}</summary>{lines}</details>'
            )
        style = _CARD.format(colour, colour)
        # JupyterLab would typeset the text between two dollar signs.
        return f'<div class="tex2jax_ignore" style="{style}">{"".join(parts)}</div>'

    def _drawing(self) -> str:
        if self.board is None or max(self.board.shape) > _MAX_DRAWN_SIDE:
            return ""
        rows, cols = self.board.shape
        cells = "".join(self._cell((row, col)) for row in range(rows) for col in range(cols))
        grid = f"display:grid;grid-template-columns:repeat({cols},30px);gap:3px"
        keys = [
            (True, "ring: the start"),
            (True, "grey: covered"),
            (self.board.mine_count, "✹: a mine"),
            (self._shows_missed and self.missed, "dashed: missed"),
            (self.extra, "crossed out: should have stayed covered"),
        ]
        legend = "".join(f"<div>{text}</div>" for shown, text in keys if shown)
        return (
            '<div style="display:flex;flex-wrap:wrap;gap:16px;align-items:center;margin-top:10px">'
            f'<div style="{grid}">{cells}</div><div style="opacity:.75">{legend}</div></div>'
        )

    @property
    def _shows_missed(self) -> bool:
        """After a crash, cells are unopened only because the run was cut short."""
        return self._attempt is not None and self._attempt.guard.error is None

    def _cell(self, cell: Spot) -> str:
        assert self._attempt is not None
        task = self._attempt.task
        is_open = cell in self._attempt.opened or cell in task.already - self._attempt.closed
        style = _CELL + ("border:1px solid #8884;" if is_open else "background:#8885;")
        if cell in self.extra:
            style += f"border:2px solid {_BAD};background:{_BAD}33;text-decoration:line-through;"
        elif cell in self.missed and self._shows_missed:
            style += f"border:2px dashed {_BAD};"
        sign = "✹" if task.count(cell) < 0 else str(task.count(cell))
        if cell == task.start:
            ring = (
                "border:2px solid;border-radius:50%;width:18px;line-height:18px;text-align:center"
            )
            sign = f'<span style="{ring}">{sign}</span>'
        return f'<div title="{cell}" style="{style}box-sizing:border-box">{sign}</div>'


def _paragraph(text: str) -> str:
    marked = re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text))
    return f'<div style="margin-top:8px;max-width:46em">{marked}</div>'
