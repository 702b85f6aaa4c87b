"""Grade a folder of submissions into a CSV: python grade.py FOLDER GRADES.csv."""

import csv
import json
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

from ipymines.teach import check

SECONDS = 60
COLUMNS = ["file", "passed", "score", "mistake", "message"]


def failure(mistake: str, message: str) -> dict[str, object]:
    """Return the grade of a file that could not be checked."""
    return {"passed": False, "score": 0, "mistake": mistake, "message": message}


def grade(path: str) -> dict[str, object]:
    """Run one submission in this process, and check its `reveal`."""
    sys.path.append(str(Path(path).parent))  # for modules of its own
    try:
        reveal = runpy.run_path(path, run_name="submission").get("reveal")
    except BaseException as error:  # noqa: BLE001 - a syntax error, or a call of exit()
        return failure("crashed", f"The file does not run: {error!r}")
    if not callable(reveal) or getattr(reveal, "__module__", None) != "submission":
        return failure("missing", "The file does not define a function called reveal.")
    report = check(reveal)
    verdict = {"passed": report.passed, "mistake": report.mistake, "message": report.message}
    return {"score": report.score, **verdict}


def grade_apart(path: Path, seconds: float = SECONDS) -> dict[str, object]:
    """Grade one submission in a process of its own, so that it cannot disturb the others."""
    with tempfile.TemporaryDirectory() as folder:
        result = Path(folder, "result.json")
        command = [sys.executable, Path(__file__).resolve(), "--one", path.resolve(), result]
        silent = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
        try:
            subprocess.run(command, cwd=folder, timeout=seconds, check=False, **silent)
            return json.loads(result.read_bytes())
        except subprocess.TimeoutExpired:
            return failure("never-stops", f"The file was still running after {seconds} seconds.")
        except FileNotFoundError:
            return failure("crashed", "The file ended Python before it could be checked.")


def as_text(value: object) -> object:
    """Keep a spreadsheet from running a student's text as a formula."""
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value


def main(folder: str, grades: str) -> None:
    """Write a row for each submission."""
    paths = sorted(Path(folder).glob("*.py"))
    if not paths:
        sys.exit(f"There are no .py files in {folder}.")
    with Path(grades).open("w", newline="", encoding="utf-8-sig", errors="replace") as file:
        table = csv.DictWriter(file, COLUMNS)
        table.writeheader()
        for path in paths:
            row = {"file": path.name, **grade_apart(path)}
            table.writerow({name: as_text(value) for name, value in row.items()})


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--one", submission, result]:
            Path(result).write_text(json.dumps(grade(submission)))
        case [folder, grades]:
            main(folder, grades)
        case _:
            sys.exit(__doc__)
