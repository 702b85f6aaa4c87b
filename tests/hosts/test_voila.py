import nbformat

from tests.hosts.scenario import GAME, IMPORTS, TRACE, play_a_game, step_a_trace
from tests.support.server import running


def test_voila_plays_a_game_and_steps_a_trace(serve_python, visit, tmp_path):
    cells = [nbformat.v4.new_code_cell(source) for source in (IMPORTS, GAME, TRACE)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, path := tmp_path / "game.ipynb")
    command = [serve_python, "-m", "voila", path, "--no-browser", "--Voila.ip=127.0.0.1"]
    with running(command, tmp_path) as server:
        page = visit(server.url)
        play_a_game(page)
        step_a_trace(page)
        page.screenshot(path=tmp_path / "host.png")
