"""Starts Voila on a notebook whose one cell is written afresh for each visitor."""

import hashlib
import os
import re
import secrets
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from tornado.web import HTTPError, RequestHandler
from traitlets.config import Config

from ipymines._serve.options import Options
from ipymines.records import Records, RecordsError, database_at

# The page's template, and a kernel that is this Python whatever else the user has registered.
_SHARE = Path(__file__).parent / "share"
_COOKIE = "ipymines-visitor"
# Closing a page ends its kernel. This is for those that vanish, as when a laptop is shut.
_ABANDONED_SECONDS = 600


def serve(options: Options) -> None:
    """Serve the page until the process is interrupted."""
    from voila.app import Voila

    try:
        with database_at(Records(options.records).path).writing():
            print(f"The scores are in {options.records}", flush=True)
    except RecordsError as error:
        sys.exit(f"ipymines: {error}. --records names another.")
    paths = [str(_SHARE), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, paths))
    with tempfile.TemporaryDirectory(prefix="ipymines-") as folder:
        notebook = Path(folder, "Minesweeper.ipynb")
        kernel = {"name": "ipymines", "display_name": "ipymines", "language": "python"}
        content = nbformat.v4.new_notebook(metadata={"kernelspec": kernel})  # type: ignore[no-untyped-call]
        nbformat.write(content, notebook)  # type: ignore[no-untyped-call]
        address = [f"--Voila.ip={options.ip}", f"--port={options.port}"]
        Voila.launch_instance(
            [str(notebook), *address, *options.for_voila], config=_config(options)
        )


def _config(options: Options) -> Config:
    return Config(
        VoilaConfiguration=Config(
            template="ipymines",
            allow_template_override="NO",
            allow_theme_override="NO",
            file_allowlist=[],
            prelaunch_hook=partial(_admit, options),
        ),
        MappingKernelManager=Config(cull_idle_timeout=_ABANDONED_SECONDS, cull_interval=60),
    )


def _admit(options: Options, request: RequestHandler, notebook: Any, cwd: str) -> None:
    """Write the visitor's cell, unless the server is full. Voila then starts the kernel."""
    if len(request.settings["kernel_manager"]) >= options.max_visitors:
        raise HTTPError(503, reason="Every seat is taken. Try again in a while")
    # Reading this sets the cookie without which a closing page may not end its kernel.
    _ = request.xsrf_token
    arguments = options.level, options.mode, str(options.records), _visitor(request)
    source = f"from ipymines._serve.page import page\npage{arguments!r}"
    notebook.cells = [nbformat.v4.new_code_cell(source)]  # type: ignore[no-untyped-call]


def _visitor(request: RequestHandler) -> str:
    """Return the account of this browser, which all visitors' one login cannot tell."""
    secret = request.get_cookie(_COOKIE) or ""
    if not re.fullmatch("[0-9a-f]{32}", secret):
        secret = secrets.token_hex(16)
    request.set_cookie(_COOKIE, secret, expires_days=365, httponly=True, samesite="Lax")
    # Hashed, so that reading the records is not enough to pass for a visitor.
    return f"visitor-{hashlib.sha256(secret.encode()).hexdigest()[:16]}"
