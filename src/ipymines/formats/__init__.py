"""Boards, positions and games as files, IDs and URLs."""

from ipymines.formats._load import load
from ipymines.formats._save import save

__all__ = ["load", "save"]
