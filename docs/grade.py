"""Grade a folder of submissions into a CSV: python grade.py FOLDER GRADES.csv.

`ipymines grade` does the same, and also writes feedback.
"""

import sys
from pathlib import Path

from ipymines import MinesError
from ipymines.teach.grading import grade_folder, write_csv

if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        grades = grade_folder(Path(sys.argv[1]), ["reveal"])
    except MinesError as error:
        sys.exit(str(error))
    write_csv(grades, Path(sys.argv[2]), ["file", "passed", "score", "mistake", "message"])
