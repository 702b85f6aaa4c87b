import tomllib

from tests.hosts.scenario import GAME, IMPORTS, TRACE, play_a_game, step_a_trace
from tests.support.lab import jupyterlab


def play_and_step(browser, home, python, module, **options):
    """Go through the scenario, and return the version of the host."""
    command = [python, "-m", module]
    with (
        jupyterlab(browser, home, command=command, kernel=python, **options) as lab,
        lab.notebook([f"{IMPORTS}\n{GAME}", TRACE]) as notebook,
    ):
        notebook.run(0)
        play_a_game(notebook.page)
        notebook.run(1)
        step_a_trace(notebook.page)
        notebook.page.screenshot(path=home / "host.png")
        assert not notebook.errors
        return notebook.eval(f"__import__('importlib.metadata').metadata.version({module!r})")


def test_jupyterlab_4_6_plays_a_game_and_steps_a_trace(browser, environment, tmp_path):
    """All of tests/browser runs in the newest."""
    python = environment("jupyterlab==4.6.*")
    assert play_and_step(browser, tmp_path, python, "jupyterlab").startswith("4.6.")


def test_the_oldest_jupyterlab_and_widget_libraries_do_too(browser, environment, project, tmp_path):
    declared = tomllib.loads((project / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = [*declared["dependencies"], *declared["optional-dependencies"]["lab"]]
    names = "anywidget", "ipywidgets", "jupyterlab"
    python = environment(*(line.replace(">=", "==") for line in wanted if line.startswith(names)))
    assert f"jupyterlab>={play_and_step(browser, tmp_path, python, 'jupyterlab')}" in wanted


def test_notebook_7_plays_a_game_and_steps_a_trace(browser, environment, tmp_path):
    python = environment("notebook==7.*")
    play_and_step(browser, tmp_path, python, "notebook", route="notebooks/{0.name}")
