"""Finds Chromium for the browser tests. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

MISSING = """\
The browser tests need Chromium. Do one of these, and run them again:
  Debian:     sudo apt-get install chromium
  anywhere:   .venv/bin/playwright install --with-deps chromium
  or set CHROMIUM to the path of a Chromium or Chrome that you have."""

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def find(playwright):
    if named := os.environ.get("CHROMIUM"):
        return shutil.which(named)
    found = shutil.which("chromium") or shutil.which("google-chrome")
    own = playwright.chromium.executable_path
    return found or (own if Path(own).exists() else None)


def launch(playwright):
    path = find(playwright)
    if path is None:
        raise RuntimeError(MISSING)
    # Real scroll bars take room, as they do for most users.
    return playwright.chromium.launch(
        executable_path=path, args=_QUIET, ignore_default_args=["--hide-scrollbars"]
    )


if __name__ == "__main__":
    with sync_playwright() as playwright:
        if find(playwright) is None and "CHROMIUM" not in os.environ:
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
        if find(playwright) is None:
            sys.exit(MISSING)
