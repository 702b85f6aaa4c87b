"""Runs a target under atheris: python -m fuzz files|messages [seconds] [folders of more seeds]."""

import importlib
import sys
import tempfile
from pathlib import Path

import atheris

name, seconds, *folders = [*sys.argv[1:], "180"][: max(len(sys.argv) - 1, 2)]
with atheris.instrument_imports(include=["ipymines"]):
    target = importlib.import_module(f"fuzz.{name}")
with tempfile.TemporaryDirectory() as corpus:
    for number, seed in enumerate(target.seeds()):
        Path(corpus, str(number)).write_bytes(seed)
    limits = f"-max_total_time={seconds}", "-timeout=20", "-rss_limit_mb=1500", "-max_len=4096"
    atheris.Setup([name, corpus, *folders, *limits], target.run)
    atheris.Fuzz()
