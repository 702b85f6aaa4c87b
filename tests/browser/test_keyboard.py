import pytest
from playwright.sync_api import expect

from tests.support.player import FIELD, until


@pytest.fixture
def player(show):
    player = show(FIELD)
    player.canvas.focus()
    return player


def test_arrows_enter_and_space_play(player):
    player.press(
        "Enter", "ArrowUp", *["ArrowRight"] * 3, "Space", "ArrowDown", "ArrowLeft", "Enter"
    )
    player.expect_moves(("reveal", 0, 0), ("flag", 0, 3), ("chord", 1, 2))
    box = player.part("cursor").bounding_box()
    assert [box["x"] + 16, box["y"] + 16] == player.point(1, 2)
    player.press("u", "U")
    player.expect_moves(("reveal", 0, 0))
    player.press("y")
    player.expect_moves(("reveal", 0, 0), ("flag", 0, 3))
    player.press("F2")
    player.expect("[w.status, w.game.seed is None]", ["ready", False])


def test_pause_hides_the_board_and_stops_the_clock(player):
    player.press("Enter", "p")
    player.expect("w.game.paused", True)
    stopped = player.eval("w.game.elapsed")
    assert len(set(player.looks().values())) == 1
    player.click(4, 7)
    assert player.eval("w.game.elapsed") == stopped
    player.button("Resume").press("Enter")
    player.expect("[w.game.paused, len(w.game.moves)]", [False, 1])
    player.assert_shows_view()
    expect(player.canvas).to_be_focused()


def test_no_key_reaches_the_notebooks_commands(player):
    before = player.notebook.sources()
    keys = [
        *"abddxvmz1",
        "Shift+m",
        "Escape",
        "ArrowDown",
        "Control+Shift+Minus",
        "i",
        "i",
        "0",
        "0",
    ]
    player.press(*keys, "Space")
    player.expect_moves(("flag", 1, 0))
    player.choose("Level", "Custom…")
    player.press(*"abdd", "Escape")
    player.button("Undo").press("Enter")  # which disables the button that has the focus
    player.expect_moves()
    player.press(*"bdd", "Space")
    player.expect_moves(("flag", 1, 0))
    assert player.notebook.sources() == before
    expect(player.page.locator(".jp-MarkdownCell, .jp-Dialog")).to_have_count(0)


def test_saving_works_during_a_game_and_running_the_cell_after_it(player):
    notebook = player.notebook
    notebook.run(1, "'kept'")
    player.click(0, 0)
    player.press("ControlOrMeta+s")
    until(lambda: "'kept'" in notebook.path.read_text(), True)
    player.exec("earlier = w")
    player.click(0, 3)
    player.press("Shift+Enter")
    until(lambda: player.eval("w is earlier"), False)


@pytest.mark.parametrize("way", ["f", "F1", "menu", "refused"])
def test_full_screen_grows_the_board_and_escape_leaves_it(player, way):
    width = player.canvas.bounding_box()["width"]
    if way == "refused":
        player.root.evaluate("root => { root.requestFullscreen = () => Promise.reject() }")
    if way == "menu":
        player.choose("Menu", "Full screen")
    else:
        player.press("F1" if way == "F1" else "f")
    until(lambda: player.canvas.bounding_box()["width"] > width * 1.5, True)
    assert player.page.evaluate("document.fullscreenElement !== null") == (way != "refused")
    assert player.root.bounding_box() == {"x": 0, "y": 0, **player.page.viewport_size}
    player.click(4, 7)
    player.expect_moves(("reveal", 4, 7))
    player.press("Escape")
    until(lambda: player.canvas.bounding_box()["width"], width)
    expect(player.canvas).to_be_focused()


def test_menus_work_by_keyboard(player):
    player.part("level").press("Enter")
    player.press("ArrowUp", "ArrowUp", "Enter")
    player.expect("w.game.shape", [16, 30])
    expect(player.canvas).to_be_focused()
