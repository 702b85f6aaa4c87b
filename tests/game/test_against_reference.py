"""Random play, in which the engine must agree with a naive one after every step."""

import copy
import pickle

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from ipymines import Board, Cell, Game
from tests.support.games import cells_of
from tests.support.reference import Reference

picks = st.integers(0, 200)
switches = st.fixed_dictionaries(
    dict.fromkeys(["question_marks", "strict_chord", "win_by_flags"], st.booleans())
)


class Play(RuleBasedStateMachine):
    @initialize(
        shape=st.sampled_from([(1, 7), (6, 1), (2, 3), (3, 8), (7, 4), (6, 11)]),
        density=st.sampled_from([0, 0.1, 0.15, 0.2, 0.3, 0.9]),
        seed=st.integers(0, 1000),
        first_click=st.sampled_from(["open", "safe", "any"]),
        rules=switches,
    )
    def deal(self, shape, density, seed, first_click, rules):
        self.size = {
            "rows": shape[0],
            "cols": shape[1],
            "mines": int(shape[0] * shape[1] * density),
        }
        self.first_click, self.rules = first_click, rules
        self.game = Game(**self.size, seed=seed, first_click=first_click, **rules)
        self.kept = []
        self.begin(fixed=False)

    def begin(self, fixed):
        self.fixed = fixed
        if not fixed:
            self.mines = cells_of(Board.random(**self.size, seed=self.game.seed).mines)
        self.states = [Reference(self.game.shape, self.mines, **self.rules)]
        self.moves, self.undone = [], []

    @property
    def now(self):
        return self.states[-1]

    @property
    def over(self):
        return self.now.status in ("won", "lost")

    def pick(self, cells, index):
        cells = sorted(cells or self.now.cells)
        return cells[index % len(cells)]

    def play(self, action, cell, **options):
        move = getattr(self.game, action)(*cell, **options)
        if action == "reveal" and move and not self.fixed:
            self.fix(cell)
        after = copy.deepcopy(self.now)
        assert (move is not None) == after.play(action, cell, **options)
        if move:
            opened = len(after.open - self.now.open)
            assert (move.action, (move.row, move.col), move.opened) == (action, cell, opened)
            self.states.append(after)
            self.moves.append(move)
            self.undone = []

    def fix(self, cell):
        spared = {"any": set(), "safe": {cell}, "open": {cell} | self.now.around(cell)}
        protected = spared[self.first_click]
        if len(self.now.cells - protected) < len(self.mines):
            protected = {cell}
        mines = cells_of(self.game.mines)
        assert len(mines) == len(self.mines)
        assert self.mines - protected <= mines <= self.now.cells - protected
        self.mines, self.fixed = mines, True
        for state in self.states:
            state.mines = mines

    @rule(index=picks, action=st.sampled_from(["reveal", "flag", "chord"]))
    def play_anywhere(self, index, action):
        self.play(action, self.pick(None, index))

    @rule(index=picks)
    def reveal_a_safe_cell(self, index):
        self.play("reveal", self.pick(self.now.cells - self.mines - self.now.open, index))

    @rule(index=picks, on=st.sampled_from([None, True, False]), where=st.sampled_from("mfc"))
    def flag(self, index, on, where):
        now = self.now
        cells = {"m": self.mines, "f": now.flags | now.questions, "c": now.cells - now.open}[where]
        self.play("flag", self.pick(cells, index), on=on)

    @precondition(lambda self: self.now.open)
    @rule(index=picks, rightly=st.booleans())
    def flag_around_a_number_and_chord(self, index, rightly):
        now = self.now
        cell = self.pick({c for c in now.open if now.around(c) - now.open - now.flags}, index)
        covered = sorted(now.around(cell) - now.open)
        for near in now.around(cell) & self.mines if rightly else covered[: now.count(cell)]:
            self.play("flag", near, on=True)
        self.play("chord", cell)

    @rule()
    def undo(self):
        if self.over or not self.moves:
            assert self.game.undo() is None
        else:
            assert self.game.undo() == self.moves[-1]
            self.undone.append((self.states.pop(), self.moves.pop()))

    @rule()
    def redo(self):
        if not self.undone:
            assert self.game.redo() is None
        else:
            state, move = self.undone.pop()
            assert self.game.redo() == move
            self.states.append(state)
            self.moves.append(move)

    @precondition(lambda self: self.over)
    @rule(same_board=st.booleans())
    def start_again(self, same_board):
        self.game.restart() if same_board else self.game.reset()
        self.begin(fixed=same_board)

    @rule(how=st.sampled_from([Game.copy, lambda game: pickle.loads(pickle.dumps(game))]))
    def go_on_with_a_copy(self, how):
        old, self.game = self.game, how(self.game)
        self.kept.append((lambda: old.view, self.now.view()))

    @rule(index=picks)
    def look_back(self, index):
        count = index % len(self.states)
        earlier = self.game.after(count)
        assert earlier.view.tolist() == self.states[count].view()
        assert earlier.moves == self.moves[:count]

    @rule(name=st.sampled_from(["view", "mines", "counts", "revealed", "flags"]))
    def keep_an_array(self, name):
        part = getattr(self.game, name)[::-1]
        self.kept.append((lambda: part, part.tolist()))

    @invariant()
    def agree(self):
        game, now = self.game, self.now
        view = now.view()
        flags = {(r, c) for r, c in now.cells if view[r][c] in (Cell.FLAG, Cell.WRONG_FLAG)}
        assert game.view.tolist() == view
        assert (game.status, game.moves) == (now.status, self.moves)
        assert (cells_of(game.revealed), cells_of(game.flags)) == (now.open, flags)
        assert game.mines_left == len(self.mines) - len(flags)
        assert game.position.view.tolist() == self.states[-2 if now.lost else -1].view()
        for read, expected in self.kept:
            assert read().tolist() == expected


TestPlay = Play.TestCase
TestPlay.settings = settings(max_examples=250, stateful_step_count=40)
