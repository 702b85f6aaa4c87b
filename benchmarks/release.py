"""This checkout beside an earlier commit, by default the first release. It needs git.

Each side runs in a process of its own, and they take turns.
"""

import io
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.report import heading, row

FIRST_RELEASE = "b4c39ec"
ROOT = Path(__file__).parents[1]
# Prints the CPU seconds of each piece of work that it is asked for.
WORKER = """
import sys, time, tempfile
import numpy as np
from ipymines import Board, Game, load, save

def random_play(seed):
    game, cells = Game(seed=seed), np.random.default_rng(seed).permutation(81).tolist()
    def work():
        for _ in range(100):
            for cell in cells:
                if game.reveal(*divmod(cell, 9)) and game.status != "playing":
                    break
            game.reset()
    return work

def marks(seed):
    game = Game("expert", seed=seed)
    return lambda: [(game.flag(4, 4), game.undo(), game.redo()) for _ in range(1000)]

def autoplay(seed):
    return lambda: [Game("expert", seed=seed * 10 + n).autoplay("fast") for n in range(10)]

def bbbv(seed):
    layouts = [Board.random("expert", seed=seed * 200 + n).mines for n in range(200)]
    return lambda: [Board(layout).stats.bbbv for layout in layouts]

def large_first_click(seed):
    game = Game(rows=1000, cols=1000, mines=50_000, seed=seed)
    return lambda: game.reveal(500, 500)

def corridors(seed):
    game, folder = Game(Board(np.indices((1000, 1000))[0] % 4 == 3)), tempfile.TemporaryDirectory()
    for row in range(1, 1000, 4):
        game.reveal(row, 0)
    save(game, f"{folder.name}/game.json")
    return lambda: load(f"{folder.name}/game.json")

for number, line in enumerate(sys.stdin):
    work, start = globals()[line.strip()](number), time.process_time()
    work()
    print(time.process_time() - start, flush=True)
"""
# A kernel has IPython and NumPy's import behind it, in nearly every notebook.
FIRST_WIDGET = """
import time, IPython, numpy
start = time.process_time()
import ipymines
w = ipymines.Minesweeper(records=False)
w._repr_mimebundle_(), w.game.reveal(4, 4)
print(time.process_time() - start)
"""
WORKS = [
    ("random_play", 60, "A loop of random reveals and resets on Beginner"),
    ("marks", 40, "Flag, undo and redo"),
    ("autoplay", 40, 'Expert played by `"fast"`'),
    ("bbbv", 40, "An Expert `Board` with its 3BV"),
    ("large_first_click", 40, "A first click that opens most of 1000×1000"),
    ("corridors", 3, "Loading a won 1000×1000 game of 250 thin corridors"),
]


def report(work, rounds, measure, sides):
    times = [[measure(side) for side in sides] for _ in range(rounds + 1)][1:]
    ratio = statistics.median(theirs / ours for ours, theirs in times)
    ours, theirs = (statistics.median(side) * 1e3 for side in zip(*times, strict=True))
    measured = f"{ratio:.2f}× as fast ({ours:,.0f} against {theirs:,.0f} ms)"
    row(work, measured)


def main(commit=FIRST_RELEASE):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        sides = [{**os.environ, "PYTHONPATH": str(top / "src")} for top in (ROOT, folder)]

        def first_widget(side):
            return float(subprocess.check_output([sys.executable, "-c", FIRST_WIDGET], env=side))

        heading("numpy", "scipy")
        report("The first widget, from `import ipymines` to a click", 15, first_widget, sides)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        workers = [
            stack.enter_context(subprocess.Popen([sys.executable, "-c", WORKER], env=side, **pipes))
            for side in sides
        ]
        for name, rounds, work in WORKS:

            def measure(worker, name=name):
                print(name, file=worker.stdin, flush=True)
                return float(worker.stdout.readline())

            report(work, rounds, measure, workers)


if __name__ == "__main__":
    main(*sys.argv[1:])
