"""The engine's speed and memory, beside the usual NumPy and SciPy recipes."""

import tracemalloc

import numpy as np
from scipy import ndimage

from benchmarks.report import heading, medians_ms, row
from ipymines import Board, Game

BOX = np.ones((3, 3), bool)
RING = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.int8)


def dealing():
    def recipe(seed):
        mines = np.zeros(10**6, np.int8)
        mines[np.random.default_rng(seed).choice(10**6, 130_000, replace=False)] = 1
        return ndimage.convolve(mines.reshape(1000, 1000), RING, mode="constant")

    ours, peer = medians_ms(
        100,
        lambda seed: lambda: Board.random("million", seed=seed).counts,
        lambda seed: lambda: recipe(seed),
    )
    measured = f"{peer / ours:.1f}× faster ({ours:.2f} against {peer:.1f} ms)"
    work = "Dealing `million` with counts, against `Generator.choice` + `ndimage.convolve`"
    row(work, measured)


def large_cascade():
    def setting(seed):
        board = Board.random(rows=1000, cols=1000, mines=1000, seed=seed)
        zeros = (board.counts == 0) & ~board.mines
        start = np.random.default_rng(seed).choice(np.flatnonzero(zeros))
        return board, divmod(start, 1000)

    def click(seed):
        board, cell = setting(seed)
        game = Game(board)
        return lambda: game.reveal(*cell)

    def recipe(seed):
        board, cell = setting(seed)
        zeros = (board.counts == 0) & ~board.mines

        def work():
            labels, _ = ndimage.label(zeros, BOX)
            return ndimage.binary_dilation(labels == labels[cell], BOX)

        return work

    assert click(0)().opened == recipe(0)().sum() > 990_000
    ours, peer = medians_ms(60, click, recipe)
    measured = f"{peer / ours:.1f}× faster ({ours:.1f} against {peer:.1f} ms)"
    work = "A click that opens 1000×1000 with 1,000 mines, against `label` + `binary_dilation`"
    row(work, measured)


def small_opening():
    def on(side):
        game = Game(rows=side, cols=side, mines=side * side // 5, seed=1)
        game.reveal(0, 0)
        rng = np.random.default_rng(1)

        def prepare(_):
            game.undo()
            while True:
                cell = tuple(rng.integers(side, size=2))
                if game.counts[cell] == 0 and not game.mines[cell]:
                    return lambda: game.reveal(*cell)

        return prepare

    large, small = medians_ms(1000, on(10_000), on(100))
    measured = f"{large / small:.2f}× ({large:.3f} against {small:.3f} ms)"
    row("A small opening on 10,000×10,000, against 100×100", measured)


def memory():
    """The densities span both ways of finding a region, and the worst case of each."""
    resting, peaks = [], []
    for mines in (1000, 100_000, 1_000_000, 1_300_000, 5_000_000):
        tracemalloc.start()
        game = Game(rows=10_000, cols=10_000, mines=mines, seed=1)
        assert game.reveal(5000, 5000).opened > 80_000_000
        now, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        resting.append(now / 1e8)
        peaks.append(peak / 1e8)
    for when, values in [
        ("at rest", resting),
        ("at a whole-board cascade's peak", peaks),
    ]:
        measured = f"at most {max(values):.1f} bytes a cell"
        row(f"Memory for 10,000×10,000 {when}", measured)


if __name__ == "__main__":
    heading("numpy", "scipy")
    dealing()
    large_cascade()
    small_opening()
    memory()
