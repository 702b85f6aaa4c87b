import importlib.util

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
    monkeypatch.setattr(cli, "_shipped_notebooks", lambda: folder)
    (folder / "play.ipynb").write_text("first")
    return folder / "play.ipynb"


def test_an_options_value_is_not_taken_for_the_folder(launches, tmp_path):
    cli.main(["--port", "8899"])
    assert "Minesweeper" in (tmp_path / "ipymines-notebooks" / "play.ipynb").read_text("utf-8")
    assert launches[0][-2:] == ["--port", "8899"]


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
