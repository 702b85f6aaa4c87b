"""Running a student's function under guard, and recording each of its steps."""

from ipymines.teach.tracer._code import Function, is_reference, name_of
from ipymines.teach.tracer._errors import describe_error, describe_place
from ipymines.teach.tracer._guard import MAX_DEPTH, Guard, Halt, Limits, Listener
from ipymines.teach.tracer._recorder import CallLog, Event, Log, Recorder, Variables, parameters_of
from ipymines.teach.tracer._values import SMALL, Note, is_whole
from ipymines.teach.tracer._worklists import Worklist
