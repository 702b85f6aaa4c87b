import pytest
from playwright.sync_api import expect

from tests.support.lab import PANEL
from tests.support.player import FIELD, Player, until


def test_the_next_cell_shows_the_same_board_and_observers_hear_clicks(show):
    player = show(FIELD)
    player.exec("heard = []; w.observe(lambda change: heard.append(change.new), 'status')")
    player.click(0, 0)
    player.expect("heard", ["playing"])
    player.notebook.run(1, "w.game.view[0]")
    (output,) = player.notebook.outputs(1)
    assert output["data"]["text/plain"] == "array([ 0,  0,  1, -1, -1, -1, -1, -1], dtype=int8)"


def test_the_timer_runs_only_from_a_reveal_to_the_end(show):
    player = show(FIELD)
    player.click(0, 0)
    expect(player.part("timer")).not_to_have_text("000")

    # A second board's timer is the yardstick: once that has moved, this one would have too.
    player = show(FIELD)
    player.notebook.run(1, f"other = Minesweeper({FIELD}); other")
    yardstick = Player(player.notebook, 1)
    for play in ([("right", 4, 7), ("middle", 2, 2)], [("left", 0, 3)]):
        for button, *cell in play:
            player.click(*cell, button=button)
        player.exec("other.game.restart()")
        expect(yardstick.part("timer")).to_have_text("000")
        player.exec("other.game.reveal(0, 0)")
        until(lambda: int(yardstick.part("timer").inner_text()) >= 2, True)
        expect(player.part("timer")).to_have_text("000")
    assert player.eval("w.status") == "lost"
    player.notebook.run(1, "")


def test_after_ten_thousand_python_moves_the_canvas_shows_the_last(show):
    player = show("'expert'")
    player.notebook.run(1, "for i in range(10_000): w.game.flag(i % 16, i % 29)")
    player.settle(10_000)
    player.assert_shows_view()


@pytest.fixture
def gate(tmp_path):
    """A file whose appearance ends a running cell, and the code that waits for it."""
    path = tmp_path / "gate"
    yield path, f"while not __import__('os').path.exists('{path}'): __import__('time').sleep(0.01)"
    path.touch()


def test_a_running_cell_paints_live_and_loses_no_clicks(show, gate):
    player = show(FIELD)
    player.notebook.run(1, f"w.game.reveal(0, 0)\n{gate[1]}", wait=False)
    player.settle(1)
    player.click(0, 3, button="right"), player.click(1, 2, button="middle"), player.click(4, 7)
    gate[0].touch()
    player.expect_moves(("reveal", 0, 0), ("flag", 0, 3), ("chord", 1, 2), ("reveal", 4, 7))
    player.assert_shows_view()


def test_a_busy_kernel_is_announced_and_the_waiting_clicks_are_drawn(show, gate):
    player = show(FIELD)
    resting = player.looks()
    # Holding the game's lock makes clicks wait on every kernel, with or without subshells.
    player.notebook.run(
        1, f"with engine_of(w.game).lock:\n w.game.flag(4, 0)\n {gate[1]}", wait=False
    )
    player.settle(1)
    player.click(0, 4), player.click(0, 3, button="right")
    player.mouse.move(0, 0)
    expect(player.part("status")).to_have_text("The kernel is busy. 2 moves are waiting.")
    assert player.changed_since(resting) == {(4, 0), (0, 4), (0, 3)}
    gate[0].touch()
    player.expect_moves(("flag", 4, 0), ("reveal", 0, 4), ("flag", 0, 3))
    expect(player.part("status")).to_have_text("35 safe cells to go.")


def test_a_failing_observer_shows_as_text_and_play_goes_on(show):
    player = show(FIELD)
    player.exec("w.observe(lambda change: {}['<b>x</b>'], 'revision')")
    player.click(0, 0)
    expect(player.part("error")).to_contain_text("KeyError: '<b>x</b>'")
    player.click(4, 7)
    player.expect_moves(("reveal", 0, 0), ("reveal", 4, 7))
    player.button("Dismiss the error").click()
    expect(player.part("error")).to_be_hidden()


def test_two_views_agree(show):
    first = show(FIELD)
    first.notebook.run(1, "w")
    second = Player(first.notebook, 1)
    second.settle()
    first.click(0, 0), second.click(0, 3, button="right")
    first.expect_moves(("reveal", 0, 0), ("flag", 0, 3))
    second.assert_shows_view()
    assert first.looks() == second.looks()
    first.notebook.run(1, "")


def test_it_plays_inside_a_box(show):
    player = show("'expert'")
    player.notebook.run(0, "ipywidgets.HBox([ipywidgets.Label('left'), w])")
    player.settle()
    until(lambda: len(player.looks()), 480)
    player.click(15, 29)
    player.expect_moves(("reveal", 15, 29))


def test_a_reload_restores_the_game_and_its_clock(show):
    player = show(f"{FIELD}, clock=lambda: now", "now = 0")
    player.exec("closed = Minesweeper(); box = ipywidgets.HBox([closed]); closed.close()")
    player.click(0, 0)
    player.expect_moves(("reveal", 0, 0))
    player.exec("now = 700")
    player.notebook.reload()
    player.assert_shows_view()
    until(lambda: int(player.part("timer").inner_text()) >= 700, True)
    player.click(4, 7)
    player.expect_moves(("reveal", 0, 0), ("reveal", 4, 7))


def test_without_a_kernel_it_still_draws_and_says_what_it_needs(lab):
    with lab.notebook() as notebook:
        notebook.command("@jupyter-widgets/jupyterlab-manager:saveWidgetState")
        player = Player.of(notebook, FIELD)
        player.click(0, 0)
        player.expect_moves(("reveal", 0, 0))
        player.assert_shows_view()
        played = player.looks()
        notebook.save()
        notebook.shut_down()
        notebook.page.reload()
        notebook.wait_until_ready()
        expect(player.part("status")).to_contain_text("run this cell to play")
        assert player.looks() == played
        notebook.command("@jupyter-widgets/jupyterlab-manager:saveWidgetState")


def test_a_new_deal_and_a_pause_show_at_once_on_a_busy_kernel(show, gate):
    player = show(FIELD)
    player.notebook.run(
        1, f"with engine_of(w.game).lock:\n w.game.reveal(0, 3)\n {gate[1]}", wait=False
    )
    player.settle(1)
    player.part("face").click()
    assert len(set(player.looks().values())) == 1
    player.click(2, 5, button="right")
    player.press("p")
    expect(player.part("cover")).to_be_visible()
    gate[0].touch()
    player.expect("[w.game.paused, str(w.game).count('F'), len(w.history)]", [True, 1, 1])


def test_after_a_kernel_restart_it_says_to_run_the_cell(lab):
    with lab.notebook() as notebook:
        player = Player.of(notebook, FIELD)
        player.assert_shows_view()
        resting = player.looks()
        notebook.page.evaluate(f"() => {PANEL}.sessionContext.restartKernel()")
        player.click(0, 0)
        player.mouse.move(0, 0)
        expect(player.part("status")).to_have_text(
            "The kernel has gone. Run this cell again to play."
        )
        assert (player.looks(), notebook.errors) == (resting, [])
