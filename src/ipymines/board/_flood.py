"""The cascade from a zero, at a cost that follows the opening's size and not the board's."""

import numpy as np

from ipymines.board._cell import HIDDEN, QUESTION
from ipymines.board._grid import Grid, Mask, Window, dilate, extent, label

_FIRST_REACH = 30
# Each attempt starts over, so slower growth would cost more than the smaller windows save.
_GROWTH = 5
# Labelling runs beats labelling cells only in large windows where the runs are long.
_RUNS_FROM_AREA = 100_000
_RUNS_FROM_LENGTH = 25


def cascade(counts: Grid, view: Grid, row: int, col: int) -> tuple[Window, Mask]:
    """Return the cells that revealing this covered zero opens, as a mask over a window.

    The mines are not needed: none touches a zero, so the fill cannot reach one.
    """
    reach = _FIRST_REACH
    while True:
        window = Window.around(row, col, reach, view.shape)
        if window.area * 4 > view.size:
            window = Window(0, 0, *view.shape)
        zeros = _openable(window.of(view))
        zeros &= window.of(counts) == 0
        region = _region(zeros, row - window.top, col - window.left)
        del zeros
        if not _escapes(region, window, view.shape):
            break
        reach *= _GROWTH
    part = extent(region).grown(1, region.shape)
    window = part.moved(window.top, window.left)
    opened = dilate(part.of(region))
    opened &= _openable(window.of(view))
    return window, opened


def _openable(view: Grid) -> Mask:
    # The two codes differ in one bit, so one comparison finds both.
    merged = view | (HIDDEN ^ QUESTION)
    openable = merged.view(np.bool_)
    np.equal(merged, HIDDEN, out=openable)
    return openable


def _escapes(region: Mask, window: Window, shape: tuple[int, ...]) -> bool:
    """Tell whether the region reaches a side of the window that has more board beyond it."""
    return bool(
        (window.top > 0 and region[0].any())
        or (window.left > 0 and region[:, 0].any())
        or (window.bottom < shape[0] and region[-1].any())
        or (window.right < shape[1] and region[:, -1].any())
    )


def _region(mask: Mask, row: int, col: int) -> Mask:
    """Return the connected region of set cells that holds this one. `mask` is used up."""
    if mask.size >= _RUNS_FROM_AREA:
        sample = mask[:: max(len(mask) // 32, 1)]
        runs = np.count_nonzero(sample[:, 1:] > sample[:, :-1]) + len(sample)
        if runs * _RUNS_FROM_LENGTH < sample.size:
            return _region_by_runs(mask, row, col)
    labels, _ = label(mask)
    np.equal(labels, labels[row, col], out=mask)
    return mask


def _region_by_runs(mask: Mask, row: int, col: int) -> Mask:
    """Find a region in the graph whose nodes are horizontal runs of set cells."""
    from scipy.sparse import csgraph, csr_array

    # A blank column ends every run in its own row, so the grid can be read as one line.
    rows, width = mask.shape[0], mask.shape[1] + 1
    line = np.zeros(rows * width + 1, dtype=bool)
    line[1:].reshape(rows, width)[:, :-1] = mask
    edges = np.flatnonzero(line[1:] != line[:-1])
    del line
    starts, stops = edges[::2], edges[1::2]

    # The runs that one run touches in the row below are consecutive: from `first` to `last`.
    first = np.searchsorted(stops, starts + width, side="left")
    last = np.searchsorted(starts, stops + width, side="right")
    offsets = np.concatenate(([0], np.cumsum(last - first)))
    touched = np.repeat(first - offsets[:-1], last - first) + np.arange(offsets[-1])
    graph = csr_array(
        (np.ones(touched.size), touched.astype(np.int32), offsets.astype(np.int32)),
        shape=(starts.size, starts.size),
    )
    _, groups = csgraph.connected_components(graph, directed=False)

    clicked = np.searchsorted(starts, row * width + col, side="right") - 1
    stretches = np.zeros(edges.size + 1, dtype=bool)  # gap, run, gap, ..., gap
    stretches[1::2] = groups == groups[clicked]
    lengths = np.diff(edges, prepend=0, append=rows * width)
    return np.repeat(stretches, lengths).reshape(rows, width)[:, :-1]
