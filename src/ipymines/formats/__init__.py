"""Boards, positions and games as files, IDs and URLs."""

from ipymines.formats._disk import path_of
from ipymines.formats._disk import write as write_file
from ipymines.formats._load import load
from ipymines.formats._save import save

__all__ = ["load", "save"]
