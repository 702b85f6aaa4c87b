"""What newcomers try first."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from ipymines import Game, MinesError, board_stats, plot, sample_positions, simulate, solver


def test_numpy_takes_boards_and_positions():
    game = Game(seed=1)
    game.reveal(4, 4)
    assert np.sum(game.board) == 10
    assert np.array_equal(game.position, game.view)


@pytest.mark.parametrize("overlay", [Game.probabilities, solver.probabilities])
def test_plot_takes_the_overlays_that_the_widget_takes(overlay):
    game = Game(seed=1)
    game.reveal(4, 4)
    for subject in game, game.position:
        ax = plot(subject, overlay, ax=Figure().subplots(), colorbar="risk")
        assert any(bar.get_ylabel() == "risk" for bar in ax.child_axes + ax.figure.axes)
    with pytest.raises(MinesError, match="Position"):
        plot(game.board, overlay)


@pytest.mark.parametrize(
    ("call", "error", "advice"),
    [
        (lambda: simulate("expert", n=5), TypeError, "and games, "),
        (lambda: sample_positions(games=5), TypeError, "and n, kind"),
        (lambda: Game().autoplay(Game.probabilities), MinesError, "solver.probabilities"),
        (lambda: Game("game.avf"), MinesError, "load"),
        (lambda: board_stats(Game()), MinesError, "first reveal"),
    ],
)
def test_an_error_points_the_right_way(call, error, advice):
    with pytest.raises(error, match=advice):
        call()
