"""Boards, positions and games as files, IDs and URLs."""

from ipymines.formats._disk import path_of
from ipymines.formats._disk import write as write_file
from ipymines.formats._load import files_in, load, load_all
from ipymines.formats._save import save

__all__ = ["load", "load_all", "save"]
