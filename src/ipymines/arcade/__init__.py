"""Arcade mode's rules, and the achievements. Users reach them through the widget."""
