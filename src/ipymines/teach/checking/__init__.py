"""Judging a flood fill: the tasks and cases that it is given, and the diagnosis of its mistakes."""

from ipymines.teach.checking._advice import OVERFLOW_NOTE, SLOW_NOTE, advice, evidence
from ipymines.teach.checking._calling import Adapter, Attempt, Solution
from ipymines.teach.checking._cases import built_in_cases, given_cases
from ipymines.teach.checking._coordinates import checked_names
from ipymines.teach.checking._diagnosis import Finding, diagnose, remembers
from ipymines.teach.checking._examiner import Examiner
from ipymines.teach.checking._run import Run, limits_for
from ipymines.teach.checking._symptoms import symptom
from ipymines.teach.checking._task import MAX_CELLS, Task, task_for, ways_of
