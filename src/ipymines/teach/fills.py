"""Five right ways to open a cell, written to be read.

Each opens the cell at `row`, `col`. If that cell is a zero, its eight neighbours open too, and so
on from every zero among them. No mine is ever reached, because no zero touches one.

Examples
--------
>>> revealed = [[False] * 4]
>>> queue([[0, 0, 1, -1]], revealed, 0, 0)
>>> revealed
[[True, True, True, False]]
"""

from collections import deque

__all__ = ["mutual", "queue", "recursive", "scanline", "stack"]

Counts = list[list[int]]
Revealed = list[list[bool]]


def recursive(counts: Counts, revealed: Revealed, row: int, col: int) -> None:
    """Open a cell, and let a call of this function see to each neighbour."""
    if not (0 <= row < len(counts) and 0 <= col < len(counts[0])):
        return  # off the board
    if revealed[row][col]:
        return  # been here before
    revealed[row][col] = True
    if counts[row][col] > 0:
        return  # a number opens, but does not spread
    for r in (row - 1, row, row + 1):
        for c in (col - 1, col, col + 1):
            if (r, c) != (row, col):
                recursive(counts, revealed, r, c)


def mutual(counts: Counts, revealed: Revealed, row: int, col: int) -> None:
    """Share the work between two functions that call each other."""

    def reveal_one(row: int, col: int) -> None:
        if not revealed[row][col]:
            revealed[row][col] = True
            if counts[row][col] == 0:
                reveal_near(row, col)

    def reveal_near(row: int, col: int) -> None:
        for r in (row - 1, row, row + 1):
            for c in (col - 1, col, col + 1):
                if 0 <= r < len(counts) and 0 <= c < len(counts[0]):
                    reveal_one(r, c)

    reveal_one(row, col)


def stack(counts: Counts, revealed: Revealed, row: int, col: int) -> None:
    """Keep a list of cells to spread from, and always take the newest."""
    rows, cols = len(counts), len(counts[0])
    revealed[row][col] = True
    waiting = [(row, col)]
    while waiting:
        row, col = waiting.pop()
        if counts[row][col] > 0:
            continue
        for r in (row - 1, row, row + 1):
            for c in (col - 1, col, col + 1):
                if 0 <= r < rows and 0 <= c < cols and not revealed[r][c]:
                    revealed[r][c] = True  # now, so that no cell waits twice
                    waiting.append((r, c))


def queue(counts: Counts, revealed: Revealed, row: int, col: int) -> None:
    """Take the oldest waiting cell instead, so that the opening grows in rings."""
    rows, cols = len(counts), len(counts[0])
    revealed[row][col] = True
    waiting = deque([(row, col)])
    while waiting:
        row, col = waiting.popleft()
        if counts[row][col] > 0:
            continue
        for r in (row - 1, row, row + 1):
            for c in (col - 1, col, col + 1):
                if 0 <= r < rows and 0 <= c < cols and not revealed[r][c]:
                    revealed[r][c] = True  # now, so that no cell waits twice
                    waiting.append((r, c))


def scanline(counts: Counts, revealed: Revealed, row: int, col: int) -> None:
    """Open a whole run of zeros at a time, and keep only one waiting cell for each run."""
    rows, cols = len(counts), len(counts[0])
    waiting = [(row, col)]
    while waiting:
        row, col = waiting.pop()
        if revealed[row][col] or counts[row][col] > 0:
            revealed[row][col] = True
            continue
        left = right = col
        while left > 0 and counts[row][left - 1] == 0 and not revealed[row][left - 1]:
            left -= 1
        while right < cols - 1 and counts[row][right + 1] == 0 and not revealed[row][right + 1]:
            right += 1
        # Open the run and the numbers around it. Runs above and below must wait their turn.
        for r in range(max(row - 1, 0), min(row + 2, rows)):
            in_run = False
            for c in range(max(left - 1, 0), min(right + 2, cols)):
                new_run = r != row and counts[r][c] == 0 and not revealed[r][c]
                if not new_run:
                    revealed[r][c] = True
                elif not in_run:
                    waiting.append((r, c))
                in_run = new_run
