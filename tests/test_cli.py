import importlib.util
import logging

import pytest
from jupyterlab.labapp import LabApp

from ipymines import cli


@pytest.fixture
def launches(monkeypatch, tmp_path):
    calls = []
    monkeypatch.setattr(LabApp, "launch_instance", calls.append)
    monkeypatch.chdir(tmp_path)
    return calls


@pytest.fixture
def shipped(monkeypatch, tmp_path):
    (folder := tmp_path / "shipped").mkdir()
    monkeypatch.setattr("ipymines.cli._lab.shipped_notebooks", lambda: folder)
    (folder / "play.ipynb").write_text("first")
    return folder / "play.ipynb"


def test_an_options_value_is_not_taken_for_the_folder(launches, tmp_path):
    cli.main(["--port", "8899"])
    assert "Minesweeper" in (tmp_path / "ipymines-notebooks" / "play.ipynb").read_text("utf-8")
    assert launches[0][-2:] == ["--port", "8899"]


def test_of_jupyters_log_only_the_address_and_warnings_are_left(launches, caplog):
    cli.main([])
    caplog.set_level("INFO", "ServerApp")
    log = logging.getLogger("ServerApp")
    log.info("An extension was linked"), log.info("%s/lab", "http://localhost"), log.warning("Oh")
    assert caplog.messages == ["http://localhost/lab", "Oh"]


def test_an_edited_notebook_is_kept_and_an_unedited_one_renewed(
    launches, shipped, tmp_path, capsys
):
    copy = tmp_path / "my games" / "play.ipynb"
    cli.main(["my games"])
    shipped.write_text("second")
    cli.main(["my games"])
    assert copy.read_text() == "second"
    copy.write_text("mine")
    shipped.write_text("third")
    cli.main(["my games"])
    assert (copy.read_text(), len(launches)) == ("mine", 3)
    assert "Keeping your edited play.ipynb" in capsys.readouterr().out


@pytest.mark.parametrize("ledger", ["", "[]", '{"play.ipynb": null}'])
def test_a_notebook_of_unknown_origin_is_kept(launches, shipped, tmp_path, ledger):
    (tmp_path / "play.ipynb").write_text("mine")
    (tmp_path / ".ipymines-copies.json").write_text(ledger)
    cli.main(["."])
    assert (tmp_path / "play.ipynb").read_text() == "mine"


def test_a_file_in_the_folders_place_is_a_clear_error(launches, tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit, match=r"cannot put the notebooks in .*taken"):
        cli.main(["taken"])
    assert not launches


def test_without_jupyterlab_it_names_the_extra(launches, monkeypatch, tmp_path):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match="extra 'lab'"):
        cli.main([])
    assert not list(tmp_path.iterdir())


def test_help_starts_nothing(launches, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main(["--help"])
    assert "ipymines [FOLDER]" in capsys.readouterr().out
    assert not launches


@pytest.fixture
def served(monkeypatch, tmp_path):
    """Stands in for Voila, and holds the arguments of each launch."""
    calls = []
    monkeypatch.setattr("voila.app.Voila.launch_instance", lambda a, config: calls.append(a))
    monkeypatch.setenv("JUPYTER_PATH", "")
    monkeypatch.chdir(tmp_path)
    return calls


def test_serve_listens_on_loopback_and_passes_on_voilas_options(served, records_home, capsys):
    cli.main(["serve", "--token", "--level", "Hard"])
    assert served[0][1:] == ["--Voila.ip=127.0.0.1", "--port=8866", "--token"]
    assert str(records_home / "served.sqlite") in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--level", "heroic"], "'heroic'"),
        (["--port", "70000"], "from 1 to 65,535, not '70000'"),
        (["--max-visitors", "0"], "from 1 to 10,000, not '0'"),
        (["--records", ""], "must name a file"),
        (["games"], "'games' is not an option"),
    ],
)
def test_serve_explains_a_bad_option(served, capsys, arguments, message):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["serve", *arguments])
    assert message in capsys.readouterr().err


def test_serve_leaves_a_foreign_file_alone(served, tmp_path):
    (tmp_path / "essay.txt").write_text("On mines")
    with pytest.raises(SystemExit, match="is not a records file"):
        cli.main(["serve", "--records", "essay.txt"])
    assert ((tmp_path / "essay.txt").read_text(), served) == ("On mines", [])


def test_without_voila_serve_names_its_extra(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match="extra 'serve'"):
        cli.main(["serve"])


def test_a_folder_can_still_be_named_serve(launches, tmp_path):
    cli.main(["./serve"])
    assert (tmp_path / "serve" / "play.ipynb").is_file()
