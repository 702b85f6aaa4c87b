"""The lessons, their solutions and the grading script say what is true."""

import csv
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np

from docs import grade
from ipymines import Board
from ipymines.teach import check, fills, trace
from tests.support.wrong_fills import RECURSIVE

PROJECT = Path(__file__).parents[2]


def test_the_lessons_bugs_are_those_that_the_solutions_name():
    scope = {"trace": lambda *_: None}
    for cell in nbformat.read(PROJECT / "notebooks" / "recursion.ipynb", 4).cells:
        if cell.source.startswith(("def around", "def bug_")):
            exec(cell.source, scope)
    found = [check(scope[f"bug_{name}"]).mistake for name in ("one", "two", "three")]
    assert found == ["missing-rim", "stops-early", "leftover-state"]


def test_the_fills_remember_as_much_as_the_solutions_say():
    def growth(fill):
        small, large = (trace(fill, Board(np.zeros((side, side), bool))) for side in (16, 32))
        return round(large.max_waiting / small.max_waiting)

    assert [growth(fill) for fill in (fills.stack, fills.queue, fills.scanline)] == [4, 2, 1]


def test_a_folder_is_graded_whatever_is_in_it(tmp_path):
    submissions = {
        "=1+1.py": RECURSIVE + "print('hello')\nif __name__ == '__main__': input()",
        "borrowed.py": "from ipymines.teach.fills import queue as reveal",
        "dies.py": "import os; os._exit(0)",
        "swapped é.py": RECURSIVE.replace("rows, cols =", "cols, rows ="),
        "typo.py": "def reveal(:",
    }
    for name, source in submissions.items():
        (tmp_path / name).write_text(source)
    subprocess.run([sys.executable, grade.__file__, ".", "grades.csv"], cwd=tmp_path, check=True)
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["file"], row["passed"], row["mistake"]) for row in rows] == [
        ("'=1+1.py", "True", ""),
        ("borrowed.py", "False", "missing"),
        ("dies.py", "False", "crashed"),
        ("swapped é.py", "False", "swapped-axes"),
        ("typo.py", "False", "crashed"),
    ]
    assert 0 < float(rows[3]["score"]) < float(rows[0]["score"]) == 1


def test_a_submission_that_hangs_on_import_is_ended(tmp_path):
    (path := tmp_path / "hangs.py").write_text("while True: pass")
    assert grade.grade_apart(path, seconds=1)["mistake"] == "never-stops"
