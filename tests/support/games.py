"""Small helpers for tests that draw their boards as text."""

import inspect

import numpy as np

from ipymines import Board, Game


def game_of(text, **options):
    return Game(Board.from_text(text), **options)


def assert_shows(subject, text):
    assert str(subject) == inspect.cleandoc("\n" + text)


def cells_of(mask):
    return {(row, col) for row, col in np.argwhere(mask).tolist()}


class Clock:
    def __init__(self):
        self.now = 100.0

    def __call__(self):
        return self.now
