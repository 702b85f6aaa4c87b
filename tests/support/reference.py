"""Minesweeper written as plainly as possible, with sets, to check the engine against."""

from ipymines import Cell


class Reference:
    def __init__(self, shape, mines, question_marks=False, strict_chord=False, win_by_flags=False):
        self.shape = shape
        self.cells = {(r, c) for r in range(shape[0]) for c in range(shape[1])}
        self.mines = set(mines)
        self.question_marks = question_marks
        self.strict_chord = strict_chord
        self.win_by_flags = win_by_flags
        self.open, self.flags, self.questions, self.exploded = set(), set(), set(), set()
        self.lost = False

    def around(self, cell):
        near = {(cell[0] + dr, cell[1] + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)}
        return near & self.cells - {cell}

    def count(self, cell):
        return len(self.around(cell) & self.mines)

    @property
    def status(self):
        if self.lost:
            return "lost"
        if not self.open:
            return "ready"
        if self.open == self.cells - self.mines or (self.win_by_flags and self.flags == self.mines):
            return "won"
        return "playing"

    def play(self, action, cell, **options):
        """Make a move, and return whether it changed anything."""
        return self.status in ("ready", "playing") and getattr(self, action)(cell, **options)

    def reveal(self, cell):
        if cell in self.open or cell in self.flags:
            return False
        if cell in self.mines:
            self.exploded.add(cell)
            self.lost = True
            return True
        waiting = [cell]
        while waiting:
            cell = waiting.pop()
            if cell not in self.open and cell not in self.flags:
                self.open.add(cell)
                self.questions.discard(cell)
                if self.count(cell) == 0:
                    waiting += self.around(cell)
        return True

    def flag(self, cell, on=None):
        if cell in self.open:
            return False
        before = self.code(cell)
        self.flags.discard(cell)
        self.questions.discard(cell)
        if on or (on is None and before == Cell.HIDDEN):
            self.flags.add(cell)
        elif on is None and before == Cell.FLAG and self.question_marks:
            self.questions.add(cell)
        return self.code(cell) != before

    def chord(self, cell):
        if cell not in self.open:
            return False
        flags = self.around(cell) & self.flags
        if len(flags) == self.count(cell):
            changes = [self.reveal(near) for near in self.around(cell)]
            return any(changes)
        if self.strict_chord and flags - self.mines:
            self.exploded = self.around(cell) & self.mines - flags
            self.lost = True
            return True
        return False

    def code(self, cell):
        if cell in self.open:
            return self.count(cell)
        if cell in self.exploded:
            return Cell.EXPLODED
        if cell in self.flags:
            return Cell.WRONG_FLAG if self.lost and cell not in self.mines else Cell.FLAG
        if cell in self.mines and self.status in ("won", "lost"):
            return Cell.MINE if self.lost else Cell.FLAG
        return Cell.QUESTION if cell in self.questions else Cell.HIDDEN

    def view(self):
        return [[self.code((r, c)) for c in range(self.shape[1])] for r in range(self.shape[0])]
