import textwrap

from playwright.sync_api import expect

from tests.hosts.scenario import GAME, IMPORTS, TRACE, Twinned, step_a_trace
from tests.support.server import running

CELLS = [
    f"import marimo as mo\n{IMPORTS}",
    f"w = mo.ui.anywidget({GAME})\nw",
    'mo.md(f"Python sees {w.status}, {len(w.game.moves)} moves, {w.selection.sum()} selected")',
    TRACE,
]
SETTINGS = "[runtime]\nauto_instantiate = true\n"


def marimo(python, home):
    cells = "".join(f"\n@app.cell\ndef _():\n{textwrap.indent(c, '    ')}\n" for c in CELLS)
    (home / "game.py").write_text(f"import marimo\napp = marimo.App()\n{cells}")
    (home / "marimo").mkdir()
    (home / "marimo" / "marimo.toml").write_text(SETTINGS)
    options = "--headless", "--host=127.0.0.1", "--skip-update-check", "--token-password=mines"
    folders = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"], str(home))
    command = [python, "-m", "marimo", "edit", home / "game.py", *options]
    return running(command, home, HOME=str(home), **folders)


def test_marimo_plays_steps_and_re_runs_the_cells_that_use_the_game(environment, visit, tmp_path):
    with marimo(environment("marimo"), tmp_path) as server:
        page = visit(f"{server.url}?access_token=mines", viewport={"width": 1200, "height": 1500})
        player = Twinned(page)
        seen = page.locator(".markdown", has_text="Python sees")
        expect(player.part("card")).to_have_css("border-radius", "14px")
        expect(seen).to_have_text("Python sees ready, 0 moves, 0 selected")
        player.begin()
        expect(seen).to_have_text("Python sees playing, 3 moves, 0 selected")
        player.win()
        expect(seen).to_contain_text(f"Python sees won, {len(player.twin.moves)} moves")
        player.ask_for_statistics()
        player.deal_by_key()
        expect(seen).to_have_text("Python sees ready, 0 moves, 0 selected")
        player.press("s")
        player.click(2, 5)
        expect(seen).to_have_text("Python sees ready, 0 moves, 1 selected")
        step_a_trace(page)
        page.screenshot(path=tmp_path / "host.png")
