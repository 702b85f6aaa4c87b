"""Games, scores, unlocks and settings, in one SQLite file."""

from ipymines.records._account import Account, Entry, PastGame, Statistics
from ipymines.records._database import PATIENT_SECONDS, RecordsError, Write, database_at
from ipymines.records._names import MAX_NAME_LENGTH, checked_name
from ipymines.records._ranking import UNRANKED, why_unranked
from ipymines.records._records import Records, Score, VisitorsRecords, default_path
from ipymines.records._summary import Summary, summarise
from ipymines.records._unfinished import Kept

__all__ = ["Records", "RecordsError", "Score"]
