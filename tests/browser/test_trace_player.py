import re

import pytest
from playwright.sync_api import expect

from tests.support.player import Player, until
from tests.support.wrong_fills import QUEUE, RECURSIVE, SEEN

IMPORTS = """\
import ipywidgets, numpy as np
from ipymines import Board
from ipymines.teach import check, compare, fills, play, trace
ipywidgets.Widget.close_all()
ROW = Board.from_text("...*")
"""


class Replay:
    def __init__(self, notebook):
        self.notebook, self.page = notebook, notebook.page
        self.root = notebook.page.locator(".ipymines-trace")
        expect(self.root).to_have_attribute("data-step", re.compile(r"\d"))

    def part(self, name):
        return self.root.locator(f".ipymines-trace-{name}")

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    @property
    def step(self):
        return int(self.root.get_attribute("data-step"))

    @property
    def line(self):
        return self.root.locator("[aria-current]")

    def scrub(self, share):
        box = self.part("chart").bounding_box()
        self.page.mouse.move(box["x"] + 5, box["y"] + 20)
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + box["width"] * share, box["y"] + 20, steps=5)
        self.page.mouse.up()

    def marked(self, row, col, cols):
        """Tell whether anything is drawn over the middle of a cell, in the margin too."""
        return self.part("marks").evaluate(
            """(canvas, [row, col, cols]) => {
                const pitch = canvas.width / (cols + 2);
                const at = [(col + 1.5) * pitch, (row + 1.5) * pitch, 1, 1];
                return canvas.getContext("2d").getImageData(...at).data[3] > 0;
            }""",
            [row, col, cols],
        )


@pytest.fixture
def replay(notebook):
    def show(call, source=RECURSIVE):
        notebook.exec(IMPORTS)
        notebook.run(0, f"{source}\nrun = {call}\nrun")
        return Replay(notebook)

    yield show
    assert not notebook.errors


def test_stepping_shows_the_line_the_stack_and_the_cell(replay):
    player = replay("trace(reveal, ROW, 0, 0)")
    expect(player.part("verdict")).to_contain_text("Opened 3 cells: exactly the right ones")
    player.press("Next opened cell")
    expect(player.line).to_have_text(re.compile(r"7\s+revealed\[row\]\[col\] = True"))
    expect(player.part("board")).to_have_attribute("aria-label", "Open cells: 1, at (0, 0)")
    for _ in range(5):
        player.press("Step forward")
    expect(player.part("stack").locator("button")).to_have_text(
        ["reveal(…, row=-1, col=-1)line 1", "reveal(…, row=0, col=0)line 12"]
    )
    assert (player.marked(-1, -1, 4), player.marked(1, 4, 4)) == (True, False)
    player.press("Step back")
    expect(player.part("stack").locator("button")).to_have_count(1)


def test_over_and_out_land_where_the_recording_says(replay):
    player = replay("trace(reveal)")
    depths = player.notebook.eval(
        "[run._run.log.calls[call].depth for call in run._run.log.call_at]"
    )
    caller = depths.index(3) - 1
    player.root.focus()
    for _ in range(caller):
        player.page.keyboard.press("ArrowRight")
    player.press("Step over")
    assert player.step == depths.index(2, caller + 1)
    player.press("Step out")
    assert player.step == depths.index(1, caller)


def test_it_plays_to_the_end_with_no_kernel_and_keeps_its_keys(lab):
    with lab.notebook() as notebook:
        notebook.run(0, IMPORTS + "trace(fills.mutual)")
        player, steps = Replay(notebook), notebook.eval("_.steps")
        notebook.shut_down()
        player.part("speed").select_option("5000")
        player.root.focus()
        for key in [*"bdd", "Space"]:
            notebook.page.keyboard.press(key)
        until(lambda: player.step, steps - 1)
        expect(player.root.get_by_role("button", name="Play")).to_be_visible()
        assert len(notebook.sources()) == 3


def test_the_tree_leads_to_a_call(replay):
    player = replay("trace(reveal, ROW, 0, 1)")
    player.part("tree").get_by_text("reveal(…, row=0, col=0)").click()
    expect(player.part("story")).to_have_text("Call reveal(…, row=0, col=0)")
    expect(player.part("tree").locator("[data-state=current]")).to_contain_text("9 calls, 1 cell")


def test_a_hundred_thousand_steps_scrub_with_a_small_page(replay):
    player = replay("trace(fills.queue, Board(np.zeros((60, 62), bool)))")
    steps = player.notebook.eval("run.steps")
    assert steps > 100_000
    player.scrub(0.5)
    assert player.step == pytest.approx(steps / 2, rel=0.01)
    waiting = player.notebook.eval(f"int(run._run.waiting[{player.step}])")
    expect(player.root).to_contain_text(f"The queue “waiting” holds {waiting}, oldest first")
    assert player.root.locator("*").count() < 400


def test_thousands_of_calls_make_a_short_tree(replay):
    player = replay("trace(reveal, Board(np.zeros((28, 30), bool)))")
    player.scrub(0.4)
    expect(player.part("tree")).to_contain_text(re.compile(r"inside \d{3} more calls"))
    assert player.part("tree").locator("button").count() < 25


def test_a_queue_shows_its_cells_in_order(replay):
    player = replay("trace(reveal, Board.from_text('.....'), 0, 2)", QUEUE)
    for _ in range(3):
        player.press("Next opened cell")
    player.press("Step forward")
    expect(player.part("chip")).to_have_text(["(0, 1)", "(0, 3)"])


def test_a_crash_opens_at_its_line_and_its_text_stays_text(replay):
    source = RECURSIVE.replace("!= 0:\n        return", "!= 0:\n        raise KeyError('<b>!</b>')")
    player = replay("trace(reveal, ROW, 0, 0)", source)
    expect(player.part("verdict")).to_contain_text("KeyError: '<b>!</b>', at line 9 of reveal")
    expect(player.line).to_contain_text("raise KeyError('<b>!</b>')")
    expect(player.line).to_have_attribute("data-flagged", "")
    expect(player.part("stack").locator("button")).to_have_count(3)


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("while True:\n  try: print('x')\n  except: pass", "never to end. Lines 2, 3 repeat"),
        ("reveal(a, b, row, col)", "These calls repeat"),
        ("exit()", "SystemExit"),
        ("input('Row?')", "would wait for typing"),
    ],
)
def test_the_kernel_survives(replay, body, verdict):
    player = replay("trace(reveal)", f"def reveal(a, b, row, col):\n {body}\n")
    expect(player.part("verdict")).to_contain_text(verdict)
    assert len(player.notebook.outputs(0)) == 1
    assert player.notebook.eval("check(fills.queue).passed")


def test_compared_fills_share_one_scrubber(replay):
    player = replay("compare(reveal, fills.queue, board=ROW, row=0, col=1)")
    player.press("To the end")
    figures = player.part("figures")
    expect(figures.first).to_contain_text("Calls19of 19Depth1peak 3")
    expect(figures.last).to_contain_text("In queue0peak 2")


def test_a_report_marks_cells_and_its_replay_plays(notebook):
    source = RECURSIVE.replace("row < 0", "row <= 0")
    notebook.run(0, f"{IMPORTS}{source}\nreport = check(reveal)\nreport")
    missed = notebook.eval("report.missed")
    expect(notebook.cell(0).locator("[title][style*=dashed]")).to_have_count(len(missed))
    notebook.run(0, "report.replay()")
    player, cols = Replay(notebook), notebook.eval("report.board.shape[1]")
    assert all(player.marked(*cell, cols) for cell in missed)


def test_a_students_mistake_is_reported_in_the_game(notebook):
    source = RECURSIVE.replace(SEEN, "")
    notebook.run(0, f"{IMPORTS}{source}\nw = play(reveal, 'relaxed', seed=1)\nw")
    player = Player(notebook)
    player.settle()
    player.click(8, 8)
    expect(player.part("error")).to_contain_text("reveal ended with RecursionError")
    player.part("error").locator("summary").click()
    expect(player.part("error").locator("pre")).to_contain_text("Your function never stops")
    player.assert_shows_view()
