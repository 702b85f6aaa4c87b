"""What all reports share, and the card in which one is shown."""

import html
import re
from collections.abc import Iterable

from ipymines.teach.player import player_html
from ipymines.teach.tracer import Run

# Translucent colours suit a light page and a dark one.
GOOD, BAD = "#1f9d4d", "#e0323f"
_STYLE = (
    "border-left:4px solid {0};background:{0}14;border-radius:6px;padding:10px 14px;max-width:980px"
)


class BaseReport:
    """The verdict of a check. It is true if the work passed."""

    passed: bool
    mistake: str | None
    message: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"<Report: {self.mistake or 'passed'}. {self.message}>"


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


def folded_replay(run: Run) -> str:
    """Return a player that unfolds when it is asked for."""
    summary = (
        '<summary style="cursor:pointer;font-weight:650">Watch it happen, step by step</summary>'
    )
    return f'<details style="margin-top:8px">{summary}{player_html([run])}</details>'
