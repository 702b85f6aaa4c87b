"""Arcade mode's rules, and the achievements. Users reach them through the widget."""

from ipymines.arcade._achievements import DEFAULT_SKIN, GOALS, SKINS, earned
from ipymines.arcade._arcade import Arcade
from ipymines.arcade._shown import ArcadeShown
