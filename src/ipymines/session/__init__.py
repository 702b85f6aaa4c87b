"""One sitting at a game: its mode, help, review and scoring. It holds no widget code."""

from ipymines.session._actions import (
    ABOUT_THIS_GAME,
    ACTIONS,
    MOVES,
    AskHint,
    ResumeOffered,
    Sender,
    SetSpeed,
    ShowChances,
    StartBot,
)
from ipymines.session._errors import Errors, encodable
from ipymines.session._events import (
    Advanced,
    Answered,
    Event,
    Pointed,
    Redraw,
    Selected,
    ThemeChosen,
)
from ipymines.session._facts import Answer, Facts, Scale, Speed, Theme
from ipymines.session._profile import LONG_PRESSES, PREFERENCES, THEMES, Profile
from ipymines.session._scheduler import (
    AsyncioScheduler,
    ManualScheduler,
    Scheduler,
    Worker,
    default_scheduler,
)
from ipymines.session._session import Session
from ipymines.session._snapshot import Snapshot
from ipymines.session._upsets import SPOILT_BY
