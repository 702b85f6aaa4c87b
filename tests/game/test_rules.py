import numpy as np
import pytest

from ipymines import Board, Game, MinesError
from tests.support.games import assert_shows, assists, game_of, state_of

CORNER = """
    .....
    .....
    ...*.
    ....*
"""


def test_a_cascade_opens_question_marks_and_stops_at_flags():
    game = game_of(".......*", question_marks=True)
    game.flag(0, 1), game.flag(0, 1), game.flag(0, 3)
    assert_shows(game, "#?#F####")
    assert game.reveal(0, 0).opened == 3
    assert_shows(game, "...F####")
    game.undo()
    assert_shows(game, "#?#F####")


def test_a_cascade_does_not_pass_through_cells_that_are_already_open():
    game = game_of("......*.")
    game.flag(0, 1), game.flag(0, 3), game.reveal(0, 2)
    game.flag(0, 1), game.flag(0, 3), game.reveal(0, 0)
    assert_shows(game, "...#####")


def test_a_chord_needs_exactly_as_many_flags_as_its_number():
    game = game_of(CORNER)
    game.reveal(1, 2)
    assert game.chord(1, 2) is None
    game.flag(2, 3), game.flag(1, 3)
    assert game.chord(1, 2) is None
    game.flag(1, 3)
    assert game.chord(1, 2).opened == 15


def test_a_chord_on_a_wrong_flag_loses_and_shows_why():
    game = game_of(CORNER)
    game.reveal(0, 0), game.flag(3, 3)
    before = game.position
    game.chord(2, 2)
    assert game.status == "lost"
    assert_shows(game, ".....\n..111\n..1!#\n..1X*")
    assert game.position == before


@pytest.mark.parametrize(("strict", "status"), [(False, "playing"), (True, "lost")])
def test_a_strict_chord_loses_on_a_wrong_flag_whatever_the_count(strict, status):
    game = game_of(CORNER, strict_chord=strict)
    game.reveal(0, 0), game.flag(2, 3), game.flag(3, 3), game.chord(2, 2)
    assert game.status == status


def test_a_strict_chord_with_too_few_right_flags_does_nothing():
    game = game_of("*.*.", strict_chord=True)
    game.reveal(0, 1), game.flag(0, 0)
    assert game.chord(0, 1) is None


def test_a_win_flags_the_remaining_mines():
    game = game_of("*..")
    game.reveal(0, 2)
    assert_shows(game, "F1.")
    assert (game.status, game.mines_left) == ("won", 0)


def test_flags_win_only_by_that_rule_and_only_when_exact():
    for rule, status in [(False, "playing"), (True, "won")]:
        game = game_of(".*..", win_by_flags=rule)
        game.reveal(0, 0), game.flag(0, 2), game.flag(0, 1)
        assert (game.status, game.mines_left) == ("playing", -1)
        game.flag(0, 2)
        assert game.status == status


def test_flags_before_the_first_reveal_stay_but_neither_win_nor_change_the_deal():
    game, plain = Game(seed=4, win_by_flags=True), Game(seed=4)
    *flagged, last = np.argwhere(game.mines)
    for cell in [*flagged, last]:
        game.flag(*cell)
    assert (game.status, game.elapsed) == ("ready", 0)
    game.flag(*last), game.reveal(*last), plain.reveal(*last)
    assert game.board == plain.board
    assert game.flags.sum() == 9


def test_moves_that_change_nothing_return_none_and_leave_no_trace():
    game = game_of(".*...*")
    game.reveal(0, 0), game.flag(0, 1), game.flag(0, 5), game.undo()
    heard = []
    game.subscribe(heard.append)
    idle = [
        *(game.reveal(0, 0), game.reveal(0, 1), game.flag(0, 0), game.chord(0, 0)),
        *(game.chord(0, 3), game.flag(0, 1, on=True), game.flag(0, 2, on=False)),
    ]
    assert (idle, heard, len(game.moves)) == ([None] * 7, [], 2)
    assert game.redo().col == 5


def test_a_finished_game_takes_no_moves_and_no_undo():
    game = game_of(".*.")
    game.reveal(0, 1)
    assert [game.reveal(0, 0), game.flag(0, 0), game.undo(), game.redo()] == [None] * 4
    assert_shows(game, "#!#")


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (2, 0), (0, 3), (0.5, 0), ("0", 0), (True, 0)])
@pytest.mark.parametrize("action", ["reveal", "flag", "chord"])
def test_a_cell_off_the_board_raises_and_changes_nothing(action, cell):
    game = Game(rows=2, cols=3, mines=1)
    with pytest.raises(MinesError, match="must be a whole number from 0 to"):
        getattr(game, action)(*cell)
    assert_shows(game, "###\n###")


def test_moves_hold_plain_ints_for_numpy_coordinates():
    move = Game().flag(np.int8(1), np.uint64(2))
    assert (type(move.row), type(move.col)) == (int, int)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda game: game.flag(0, 0, on="no"), MinesError, "on must be True or False, not 'no'"),
        (lambda game: game.reset(question_marks=1), MinesError, "True or False, not 1"),
        (lambda game: game.reset(first_click="zero"), MinesError, "'open', 'safe', 'any'"),
        (lambda game: game.reset(rows=1, strict_chord=True), MinesError, "from 0 to 8, not 10"),
        (lambda game: game.reset(clock=5), MinesError, "clock must be a function"),
        (lambda game: game.reset(clock=lambda x: 1), MinesError, "of no arguments"),
        (lambda game: game.reset(clock=str), MinesError, "a number of seconds, not ''"),
        (lambda game: setattr(game, "first_click", "any"), AttributeError, "first_click"),
        (lambda game: game.reset(Board([[0]]), seed=1), MinesError, "leave out seed=1"),
        (lambda game: game.reset(Board([[0]]), first_click="open"), MinesError, "first_click"),
        (lambda game: game.reset([[0, 1]]), MinesError, r"Board\(array\)"),
        (lambda game: game.reset(sead=1), TypeError, "sead"),
        (lambda game: game.after(2), MinesError, "from 0 to 1, not 2"),
        (lambda game: game.after(-1), MinesError, "not -1"),
        (lambda game: game.subscribe(None), MinesError, "must be a function"),
    ],
)
def test_a_bad_call_changes_nothing(call, error, message):
    game = Game(seed=1)
    game.reveal(4, 4)
    before = game.id, game.seed, game.moves, str(game)
    with pytest.raises(error, match=message):
        call(game)
    assert (game.id, game.seed, game.moves, str(game)) == before


def test_every_click_is_counted_wasted_ones_too():
    game = game_of(".*..")
    game.reveal(0, 0), game.reveal(0, 0), game.chord(0, 0), game.flag(0, 1), game.undo()
    assert state_of(game).clicks == {"reveal": 2, "chord": 1, "flag": 1}
    assert "undo" in assists(game)
