"""The player as HTML that holds all it needs, so that it works with no kernel and no network."""

import base64
import gzip
import html
import json
import zlib
from importlib.resources import files

from ipymines.teach.player._recording import recording_of
from ipymines.teach.tracer import Run

_STATIC = files("ipymines") / "widget" / "static"
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>:root {{ color-scheme: light dark }} main {{ max-width: 980px; margin: 2vh auto }}</style>
<main>{player}</main>
</html>
"""


def player_html(runs: list[Run], still: str = "", step: int | None = None) -> str:
    """Return a player that opens at a step. Where scripts may not run, the HTML `still` shows."""
    script = (_STATIC / "trace.js").read_bytes()
    # A notebook may hold outputs of several versions, each of which needs its own code.
    tag = f"ipymines-trace-{zlib.crc32(script):x}"
    script = base64.b64encode(script.replace(b"ipymines-trace-TAG", tag.encode()))
    style = (_STATIC / "widget.css").read_text(encoding="utf-8")
    data = json.dumps({**recording_of(runs), "style": style, "step": step}, separators=(",", ":"))
    packed = base64.b64encode(gzip.compress(data.encode(), 5, mtime=0))
    # Jupyter would typeset the text between two dollar signs.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><{tag} data-recording="{packed.decode()}">'
        f"{still}</{tag}>"
        f'<script src="data:text/javascript;base64,{script.decode()}"></script></div>'
    )


def page_html(runs: list[Run], still: str, step: int | None) -> str:
    """Return a whole page with a player."""
    title = html.escape(", ".join(run.name for run in runs))
    return _PAGE.format(title=title, player=player_html(runs, still, step))
