import pytest

from ipymines import Board, Game, MinesError, Position
from ipymines.widget import _autoplayer, _dealer, _hinter
from tests.support.player import until

FIELD = Board.from_text("...*....\n........\n........\n...*..*.\n...*....")


def test_a_hint_is_the_games_own_and_goes_with_the_next_change(show):
    w, browser = show("intermediate", seed=3)
    browser.send("reveal", row=8, col=8)
    browser.send("hint", near=None, seq=5)
    hint = browser.wait_for_workers()["hint"]
    assert w.game._round.helped == {"hint"}
    own = w.game.hint()
    answer = {"reason": own.reason, "cell": [*own.cell], "clues": [[*c] for c in own.clues]}
    assert hint == {"view": "a", "seq": 5, "answer": {**answer, "safe": True}}
    w.game.flag(*own.cell)
    assert browser.frame["hint"] is None


def test_a_hint_that_a_move_overtakes_is_never_shown(show, gate, monkeypatch):
    monkeypatch.setattr(Game, "_hint", gate.before(Game._hint))
    w, browser = show(FIELD)
    browser.send("hint", near=[1, 2])
    assert gate.reached.wait(30)
    assert browser.frame["hint"]["answer"] is None
    browser.send("reveal", row=0, col=0)
    gate.opened.set()
    assert (w.status, browser.wait_for_workers()["hint"]) == ("playing", None)


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        ([1, -1, -1], {"cell": [0, 2], "safe": True}),
        ([-1, 1, -1], {"safe": False}),
        ([3, -1, -1], {"cell": None, "reason": _hinter.CONTRADICTION}),
        ([0, 1, -1], {"cell": None, "reason": _hinter.NOTHING_LEFT}),
    ],
)
def test_a_position_gets_a_hint_or_the_reason_why_not(show, view, expected):
    _, browser = show(Position([view], 1))
    browser.send("hint", near=None)
    assert browser.wait_for_workers()["hint"]["answer"].items() >= expected.items()
    browser.send("hide-hint")
    assert browser.frame["hint"] is None


@pytest.mark.parametrize("halt", [Game.pause, lambda game: game.reveal(0, 3)])
def test_a_paused_or_finished_game_gets_no_hint_and_no_bot(show, halt):
    w, browser = show(FIELD)
    halt(w.game)
    browser.send("hint", near=None), browser.send("bot")
    frame = browser.wait_for_workers()
    assert (frame["hint"], frame["bot"], w.revision) == (None, None, 1)


def test_the_bot_clears_a_no_guess_board_and_leaves_its_tally(show):
    w, browser = show("intermediate", seed=2, no_guess=True)
    browser.send("speed", speed="max"), browser.send("bot")
    bot = browser.wait_for_workers()["bot"]
    assert (w.status, "bot" in w.game._round.helped, len(w.history)) == ("won", True, 1)
    assert (bot["playing"], bot["moves"], bot["guesses"]) == (False, len(w.game.moves), 0)
    browser.send("deal", options={})
    assert browser.frame["bot"] is None


def test_the_bot_counts_its_guesses(show):
    w, browser = show(Board.from_text("*.\n.."))
    w.game.reveal(1, 1)
    browser.send("speed", speed="max"), browser.send("bot")
    assert browser.wait_for_workers()["bot"]["guesses"] == len(w.game.moves) - 1 > 0


@pytest.fixture
def waiting_bot(show, monkeypatch):
    """A widget whose bot has made one move, and waits for an hour."""
    monkeypatch.setitem(_autoplayer.PAUSES, "normal", 3600)
    w, browser = show("expert", seed=7)
    browser.send("bot"), browser.send("bot")
    until(lambda: len(w.game.moves), 1)
    return w, browser


@pytest.mark.parametrize(
    ("stop", "moves"),
    [
        (lambda w, browser: browser.send("stop"), 1),
        (lambda w, browser: w.game.pause(), 1),
        (lambda w, browser: w.game.reset(), 0),
        (lambda w, browser: w.close(), 1),
    ],
)
def test_a_stopped_bot_ends_its_thread_at_once_and_moves_no_more(waiting_bot, show, stop, moves):
    w, browser = waiting_bot
    game = w.game
    stop(w, browser)
    show()[1].wait_for_workers()
    assert len(game.moves) == moves
    assert w.game is None or browser.frame["bot"] is None


def test_a_new_speed_cuts_the_present_wait_short(waiting_bot):
    w, browser = waiting_bot
    browser.send("speed", speed="max")
    browser.wait_for_workers()
    assert w.status in ("won", "lost")


def test_the_bot_does_not_play_on_into_a_game_that_a_subscriber_deals(show):
    w, browser = show(seed=1)
    w.game.subscribe(lambda game: game.status in ("won", "lost") and game.reset())
    browser.send("speed", speed="max"), browser.send("bot")
    assert browser.wait_for_workers()["bot"] is None
    assert (len(w.history), w.game.moves) == (1, [])


def test_a_quick_search_is_part_of_the_click_but_not_of_the_players_time(show, clock, monkeypatch):
    def search(game, *arguments, real=Game._search):
        clock.now += 2
        real(game, *arguments)

    monkeypatch.setattr(Game, "_search", search)
    monkeypatch.setattr(_dealer, "QUICK_SECONDS", 3600)
    w, browser = show("expert", seed=1, clock=clock)
    browser.send("deal", options={"no_guess": True})
    browser.send("reveal", row=8, col=15, time=10)
    assert (w.status, browser.frame["dealing"]) == ("playing", None)
    clock.now += 3
    browser.send("pause", time=15)
    assert w.game.elapsed == 3


@pytest.fixture
def searching(show, gate, clock, monkeypatch):
    """A no-guess widget whose searches stand at 40% until the gate opens."""

    def search(game, row, col, progress, real=Game._search):
        progress(0.4)
        gate()
        progress(0.5)
        real(game, row, col, progress)

    monkeypatch.setattr(Game, "_search", search)
    monkeypatch.setattr(_dealer, "QUICK_SECONDS", 0)
    return show("expert", seed=1, no_guess=True, clock=clock)


def test_a_long_search_shows_progress_ignores_clicks_and_is_not_timed(searching, gate, clock):
    w, browser = searching
    browser.send("reveal", row=8, col=15, time=10)
    assert gate.reached.wait(30)
    browser.send("reveal", row=0, col=0, time=11)
    assert (w.revision, browser.frame["dealing"]) == (0, {"share": 0.4, "cell": [8, 15]})
    clock.now += 60
    gate.opened.set()
    assert browser.wait_for_workers()["dealing"] is None
    clock.now += 2
    browser.send("pause", time=72)
    assert ([(m.row, m.col, m.time) for m in w.game.moves], w.game.elapsed) == ([(8, 15, 0)], 2)
    assert w.game._round.helped == set()


@pytest.mark.parametrize("start", [{"type": "reveal", "row": 8, "col": 15}, {"type": "bot"}])
@pytest.mark.parametrize("cancel", [{"type": "stop"}, {"type": "pause"}, {"type": "restart"}])
def test_a_cancelled_search_leaves_the_game_ready(searching, gate, start, cancel):
    w, browser = searching
    browser.deliver({**browser.message(""), **start})
    assert gate.reached.wait(30)
    browser.deliver({**browser.message(""), **cancel})
    assert browser.frame["dealing"] is None
    gate.opened.set()
    frame = browser.wait_for_workers()
    assert (w.status, frame["bot"], frame["error"]) == ("ready", None, None)
    browser.send("reveal", row=1, col=1)
    browser.wait_for_workers()
    assert w.status == "playing"


@pytest.mark.parametrize("start", [{"type": "reveal", "row": 8, "col": 15}, {"type": "bot"}])
def test_a_search_that_fails_says_so_and_deals_nothing(show, monkeypatch, start):
    def search(game, row, col, progress):
        raise MinesError("no such board")

    monkeypatch.setattr(Game, "_search", search)
    w, browser = show("expert", no_guess=True)
    browser.deliver({**browser.message(""), **start})
    frame = browser.wait_for_workers()
    assert (w.status, frame["dealing"], frame["bot"]) == ("ready", None, None)
    assert frame["error"] == {"summary": _dealer.NO_BOARD, "details": "no such board"}
    monkeypatch.undo()
    w.game.reveal(0, 0)
    assert browser.frame["error"] is None


def test_a_search_from_python_shows_its_progress_too(show, monkeypatch):
    monkeypatch.setattr("ipymines.game._progress._INTERVAL", 0)
    w, browser = show(rows=200, cols=200, mines=6000, seed=1, no_guess=True)
    shown = []
    w.observe(lambda change: shown.append(change.new["dealing"]), "_frame")
    w.game.reveal(150, 150)
    assert any(dealing and dealing["cell"] is None for dealing in shown)
    assert browser.frame["dealing"] is None


def test_what_the_solver_sends_does_not_depend_on_the_hidden_layout(show, clock):
    def frame(text):
        _, browser = show(Board.from_text(text), clock=clock)
        browser.send("reveal", row=0, col=0)
        browser.send("chances", on=True), browser.send("hint", near=None)
        return browser.wait_for_workers()

    assert frame("..*..*....*") == frame("..*...**...")
