"""The process that grades one file. It adds a line of JSON to its results for each step done."""

import faulthandler
import json
import re
import sys
from pathlib import Path

from ipymines.teach.grading._grade import Grade
from ipymines.teach.grading._loading import load
from ipymines.teach.lessons import LESSONS, own_fill


def main(
    file: str,
    results: str,
    names: list[str],
    lesson: str | None,
    definitions_only: bool,
    seconds: float,
) -> None:
    """Load a file and check its exercises. A step that outlasts `seconds` ends the process."""

    def note(entry: object) -> None:
        with Path(results).open("a", encoding="ascii") as sink:
            print(json.dumps(entry), file=sink)
        # This also ends a call into C, which no guard can.
        faulthandler.dump_traceback_later(4 * seconds, exit=True)

    faulthandler.dump_traceback_later(seconds, exit=True)
    sys.path.append(str(Path(file).parent))  # for modules of its own
    sys.dont_write_bytecode = True
    try:
        scope, broken = load(Path(file), definitions_only=definitions_only)
    except (OSError, ValueError, SyntaxError, LookupError, TypeError) as error:
        scope, broken = {}, {"": f"It is no Python file or notebook ({type(error).__name__})"}
    note(None)
    for name in names:
        if callable(function := scope.get(name)):
            report = (LESSONS[lesson][name] if lesson else own_fill)(function)
            card = report._repr_html_()
            note(Grade("", name, report.passed, report.score, report.mistake, report.message, card))
        elif causes := [
            why
            for cell, why in broken.items()
            if not cell or re.search(rf"\b{re.escape(name)}\b", cell)
        ]:
            note(Grade("", name, False, 0, "crashed", f"The file does not run. {causes[-1]}"))
        else:
            note(
                Grade("", name, False, 0, "missing", f"The file defines no function called {name}.")
            )


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
