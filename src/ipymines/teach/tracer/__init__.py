"""Running any function under guard, and recording each of its steps. It knows nothing of boards."""

from ipymines.teach.tracer._code import Function, code_of, name_of
from ipymines.teach.tracer._coordinates import Judge, Names, checked_names
from ipymines.teach.tracer._errors import describe_error, describe_place
from ipymines.teach.tracer._grid import Change, GridWatch, grid_among
from ipymines.teach.tracer._guard import MAX_DEPTH, Guard, Halt, Limits, Listener
from ipymines.teach.tracer._log import Event, Log, Write
from ipymines.teach.tracer._recorder import Recorder
from ipymines.teach.tracer._run import Run, record_call, replay_limits, result_of
from ipymines.teach.tracer._source import source_of
from ipymines.teach.tracer._text import describe
from ipymines.teach.tracer._values import Note, is_whole
from ipymines.teach.tracer._worklists import Worklist
