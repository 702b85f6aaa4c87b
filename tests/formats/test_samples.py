"""Other programs' files, against the answers in their manifest."""

import dataclasses
import json

import numpy as np
import pytest

from ipymines import Board, Cell, MinesError, load, save, solver

STATUS = {"won": "won", "lost": "lost", "unfinished": "playing"}
COVERED = {"rawvf", "avf", "mbf", "mine", "tatham-id", "bm-url", "rmv", "evf", "mvf"}


@pytest.fixture
def files(samples, manifest):
    def files(*formats):
        found = [(samples / e["file"], e) for e in manifest if e["format"] in formats]
        assert {entry["format"] for _, entry in found} == set(formats)
        return found

    return files


def assert_is(board, entry):
    assert board.to_text().split() == entry["layout"]
    assert (board.shape, board.mine_count) == ((entry["height"], entry["width"]), entry["mines"])
    for name in "bbbv", "openings", "islands":
        assert getattr(board.stats, name) == entry[name]


def test_replays_end_as_recorded(files):
    for path, entry in files("rawvf", "avf", "rmv", "evf", "mvf"):
        game = load(path)
        assert_is(game.board, entry)
        assert game.status == STATUS[entry["result"]], path
        seconds = entry["parser_raw"]["time"] if entry["time"] is None else entry["time"]
        assert game.elapsed == pytest.approx(seconds, abs=0.011 * (path.suffix == ".mvf")), path


def test_replays_count_clicks_as_other_programs_do(files):
    for path, entry in files("rawvf", "avf"):
        stats = load(path).stats
        theirs = [entry[name] for name in ("parser_raw", "ms_toollib") if name in entry]
        counts = [(each["left"], each["right"], each["double"]) for each in theirs]
        if path.name == "custom.rawvf":  # parser_raw counts the three clicks of a lifted early flag
            counts = [(12, 13 - 3, 0)]
        assert not counts or (stats.left, stats.right, stats.double) in counts, path


def test_replays_have_the_communitys_figures(samples):
    theirs = {"seconds": "time", "solved_bbbv": "bbbv_solved", "bbbv_per_second": "bbbv_s"}
    theirs |= {"clicks": "cl", "effective_clicks": "ce"}
    for name, entry in json.loads((samples / "replay-statistics.json").read_bytes()).items():
        game, entry = load(samples / name), entry | entry.get("by_the_notes", {})
        found = dataclasses.asdict(game.stats)
        expected = {key: entry[theirs.get(key, key)] for key in found}
        expected["stnb"] = expected["stnb"] or None
        expected = {k: v and pytest.approx(v, rel=1e-5) for k, v in expected.items()}
        assert (game.status, found) == (entry["result"], expected), name
    names = [load(samples / "ms-toollib" / f"beginner_{end}") for end in ("gbk_name.avf", "v3.evf")]
    assert names[0].player == names[1].player


def test_replays_can_be_kept_as_json(files, loaded):
    for path, _ in files("rawvf", "avf", "rmv", "evf", "mvf"):
        game = load(path)
        twin = loaded(save(game, format="json"), ".json")
        assert (twin.moves, str(twin), twin.elapsed) == (game.moves, str(game), game.elapsed)


def test_mbf_boards(files):
    for path, entry in files("mbf"):
        assert_is(load(path), entry)
        assert save(load(path), format="mbf") == path.read_bytes().hex(" ")


def test_positions(files):
    for path, entry in files("mine"):
        position, board = load(path), Board.from_text("\n".join(entry["layout"]))
        assert (position.shape, position.mine_count) == (board.shape, board.mine_count)
        assert (position.view == board.counts)[~position.covered].all()
        assert board.mines[position.view == Cell.FLAG].all()
        expected = np.array(entry["mine_probability"], dtype=float)
        np.testing.assert_allclose(solver.probabilities(position), expected, atol=1e-6)
        assert save(position, format="mine").split() == path.read_text().split()


def test_tatham_ids(files):
    for path, entry in files("tatham-id"):
        for line, known in zip(path.read_text().split(), entry["boards"], strict=True):
            for game in load(line), load(known["unmasked_id"]):
                assert_is(game.board, known)
                assert [[m.row, m.col] for m in game.moves] == [known["first_click_row_col"]]
                assert save(game, format="tatham") == known["id"]


def test_board_urls(files):
    for path, entry in files("bm-url"):
        for line, known in zip(path.read_text().split(), entry["boards"], strict=True):
            assert_is(load(line), known)
            assert save(load(line), format="url") == known["url"]


def test_grids_with_blanks_give_their_board_or_say_that_they_are_ambiguous(files, loaded):
    for path, _ in files("exercism-json"):
        for case in json.loads(path.read_text())["cases"]:
            (field,), counts = case["input"].values(), case["expected"]
            if not {"*", " "} <= set("".join(field)):
                with pytest.raises(MinesError, match=r"empty|blank|needs a safe cell"):
                    loaded("\n".join(field))
                continue
            board = Board([[sign == "*" for sign in row] for row in field])
            assert loaded("\n".join(field)) == board
            if board.shape[1] == 1 and " " in counts:
                with pytest.raises(MinesError, match="could be cells or margins"):
                    loaded("\n".join(counts))
            else:
                assert loaded("\n".join(counts)) == board


def test_every_other_file_is_refused_with_its_reason(files, manifest):
    reasons = {
        **dict.fromkeys(["tatham-id", "bm-url"], "use load_all"),
        "exercism-json": "not a saved game",
        "minesweepr-ascii": "line 1, cell 4 is 'A'",
    }
    assert {entry["format"] for entry in manifest} == COVERED | set(reasons)
    for path, entry in files(*reasons):
        with pytest.raises(MinesError, match=reasons[entry["format"]]):
            load(path)
