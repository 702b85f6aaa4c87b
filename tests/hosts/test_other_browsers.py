"""The same JupyterLab in Firefox and in WebKit."""

import nbformat
import numpy as np
import pytest

from ipymines import Board, Game
from tests.hosts.scenario import GAME, IMPORTS, LAYOUT, TRACE
from tests.support import desktop
from tests.support.lab import PANEL, jupyterlab

RUN = f"""{PANEL}.content.activeCellIndex = arguments[0];
window.jupyterapp.commands.execute("notebook:clear-all-cell-outputs");
window.jupyterapp.commands.execute("notebook:run-cell");"""
CELLS = [f"{IMPORTS}\n{GAME}", "from ipymines import Editor\nEditor()", TRACE]


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_a_game_the_editor_and_a_trace(name, tmp_path):
    with (
        jupyterlab(None, tmp_path) as lab,
        desktop.screen() as screen,
        getattr(desktop, name)(screen) as driver,
    ):
        kernel = {"kernelspec": {"name": "under-test", "display_name": "Python"}}
        cells = list(map(nbformat.v4.new_code_cell, CELLS))
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells, metadata=kernel), lab.folder / "a.ipynb"
        )
        page = desktop.Desktop(driver, screen)
        driver.get(f"{lab.url}/lab/tree/a.ipynb?token={lab.token}")
        session = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session"
        page.wait(f"{session}?.kernel?.status", "idle", timeout=120)
        page.wait("!document.getElementById('jupyterlab-splash')")
        play_a_game(page, tmp_path)
        draw(page)
        page.script(RUN, 2)
        page.expect_text(".ipymines-trace-verdict", "Opened 3 cells")
        page.click(page.find('[aria-label="Next opened cell"]'))
        page.expect(".ipymines-trace-board", "aria-label", "Open cells: 1, at (0, 0)")


def play_a_game(page, folder):
    def click(row, col, button=1):
        page.click(canvas, (row + 0.5) / 5, (col + 0.5) / 8, button)

    page.script(RUN, 0)
    page.expect(".ipymines-board", "data-revision", "0")
    canvas, twin = page.find(".ipymines-board"), Game(Board.from_text(LAYOUT))
    for move, cell, button in (
        (twin.reveal, (0, 0), 1),
        (twin.flag, (0, 3), 3),
        (twin.chord, (1, 2), 2),
    ):
        assert move(*cell)
        click(*cell, button)
        page.expect(".ipymines-board", "data-revision", str(len(twin.moves)))
    while twin.status != "won":
        cell = np.argwhere(~twin.revealed & ~twin.mines)[0].tolist()
        click(*cell), twin.reveal(*cell)
    page.expect_text(".ipymines-status", "Cleared in")
    page.click(page.find('.ipymines [aria-label="Menu"]'))
    page.choose("Copy game ID")
    page.expect_text(".ipymines-popup", "Copied.")
    page.driver.save_screenshot(folder / "host.png")
    page.driver.switch_to.active_element.send_keys("\ue00c")  # Esc
    canvas.send_keys("2")
    page.expect(".ipymines-board", "aria-label", "Minesweeper, 16 rows by 16 columns, 40 mines")
    canvas.send_keys("\ue014\ue006")  # the right arrow, and Enter
    page.expect(".ipymines", "data-status", "playing")
    page.expect(".ipymines", "data-unconfirmed", "0")
    assert page.script(f"return {PANEL}.model.cells.length") == len(CELLS)


def draw(page):
    page.script(RUN, 1)
    page.expect_text(".ipymines-editor .ipymines-status", "3BV 1 ")
    page.click(page.find(".ipymines-editor .ipymines-board"), 1.5 / 9, 1.5 / 9)
    page.expect_text(".ipymines-editor .ipymines-status", "3BV 4 ")
