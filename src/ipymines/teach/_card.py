"""What all reports share, and the card in which one is shown."""

import html
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ipymines.teach.player import player_html
from ipymines.teach.tracer import Run

# Translucent colours suit a light page and a dark one.
GOOD, BAD = "#1f9d4d", "#e0323f"
_STYLE = (
    "border-left:4px solid {0};background:{0}14;border-radius:6px;padding:10px 14px;max-width:980px"
)
_CELL = "display:grid;place-items:center;height:30px;border-radius:5px;box-sizing:border-box;"


class BaseReport:
    """The verdict of a check. It is true if the work passed."""

    passed: bool
    mistake: str | None
    message: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"<Report: {self.mistake or 'passed'}. {self.message}>"


class Drawn(NamedTuple):
    """A cell of a `drawing`. Its `sign` is HTML, and its `style` CSS."""

    sign: str
    is_open: bool
    style: str = ""


def card(mistake: str | None, paragraphs: Iterable[str], *more: str) -> str:
    """Return a card with some text, in which `code` is marked, and then some HTML."""
    title = f"✗ Not yet: {html.escape(mistake)}" if mistake else "✓ Passed"
    parts = [f'<div style="font-size:1.15em;font-weight:650">{title}</div>']
    for text in filter(None, paragraphs):
        marked = re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text))
        parts.append(f'<div style="margin-top:8px;max-width:46em">{marked}</div>')
    style = _STYLE.format(BAD if mistake else GOOD)
    # JupyterLab would typeset the text between two dollar signs.
    return f'<div class="tex2jax_ignore" style="{style}">{"".join([*parts, *more])}</div>'


def drawing(cells: Sequence[Sequence[Drawn]], keys: Iterable[str]) -> str:
    """Return a small board with its rows and columns numbered, and a legend beside it."""

    def label(text: object) -> str:
        return f'<div style="{_CELL}opacity:.6;font-size:.85em">{text}</div>'

    parts = list(map(label, ["", *range(len(cells[0]))]))
    for row, line in enumerate(cells):
        parts.append(label(row))
        for sign, is_open, style in line:
            ground = "border:1px solid #8884" if is_open else "background:#8885"
            parts.append(f'<div style="{_CELL}font-weight:600;{ground};{style}">{sign}</div>')
    grid = f"display:grid;grid-template-columns:repeat({len(cells[0]) + 1},30px);gap:3px"
    legend = "".join(f"<div>{key}</div>" for key in keys)
    return (
        '<div style="display:flex;flex-wrap:wrap;gap:16px;align-items:center;margin-top:4px">'
        f'<div style="{grid}">{"".join(parts)}</div><div style="opacity:.75">{legend}</div></div>'
    )


def folded_replay(run: Run) -> str:
    """Return a player that unfolds when it is asked for."""
    summary = (
        '<summary style="cursor:pointer;font-weight:650">Watch it happen, step by step</summary>'
    )
    return f'<details style="margin-top:8px">{summary}{player_html([run])}</details>'
