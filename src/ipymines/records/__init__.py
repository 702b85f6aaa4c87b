"""Finished games, scores, unlocks and settings, in one SQLite file."""

from ipymines.records._database import RecordsError
from ipymines.records._records import Records, Score

__all__ = ["Records", "RecordsError", "Score"]
