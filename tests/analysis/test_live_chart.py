import threading
from pathlib import Path

import matplotlib as mpl
import nbformat

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "explore.ipynb"


def test_the_notebooks_chart_follows_moves_made_on_another_thread():
    cells = {"display": lambda *widgets: None}
    with mpl.rc_context():
        for cell in nbformat.read(NOTEBOOK, as_version=4).cells:
            if cell.cell_type == "code" and "chart" not in cells:
                exec(cell.source, cells)
        w, chart = cells["w"], cells["chart"]
        pictures = [chart.value]
        try:
            with cells["painter"] as painter:
                for play in lambda: w.game.reveal(3, 3), w.game.autoplay:
                    player = threading.Thread(target=play)
                    player.start()
                    player.join()
                    pictures.append(painter.submit(lambda: chart.value).result())
            cells["paint"](w.revision)
        finally:
            w.close()
    assert len(set(map(bytes, pictures))) == 3
    assert pictures[-1] == chart.value
