"""The notebook widget. It translates between a game and the browser, and holds no rules."""

from ipymines.widget._base import STATIC, GuardedWidget
from ipymines.widget._drawing import MAX_DRAWN_SIDE, EditorState
from ipymines.widget._editor import Editor
from ipymines.widget._frames import Frame, Reply, Settings
from ipymines.widget._messages import MESSAGES, Envelope
from ipymines.widget._minesweeper import Minesweeper, session_of

__all__ = ["Editor", "Minesweeper"]
