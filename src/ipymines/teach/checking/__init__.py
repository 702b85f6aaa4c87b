"""Judging a flood fill: the tasks and cases that it is given, and the diagnosis of its mistakes."""

from ipymines.teach.checking._advice import OVERFLOW_NOTE
from ipymines.teach.checking._calling import Adapter, Attempt, Solution, is_reference
from ipymines.teach.checking._cases import EXAMPLE_BOARD
from ipymines.teach.checking._exercise import MAX_CELLS, Exercise, Rule, Shape, Starts
from ipymines.teach.checking._judging import RECURSIVE_NESTING, Judgement, judge
from ipymines.teach.checking._run import FillRun, limits_for
from ipymines.teach.checking._task import Task, task_for
