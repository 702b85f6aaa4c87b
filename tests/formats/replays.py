"""Writers of small replays, from events such as "0.5 lc 1 2": seconds, kind, row and column."""

import numpy as np

CODES = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65, "sc": 11}


def parsed(events):
    for event in events:
        seconds, kind, row, col = event.split()
        yield float(seconds), kind, int(col) * 16 + 7, int(row) * 16 + 9


def rawvf(board, events, header=""):
    rows, cols = board.shape
    lines = [f"{seconds:.3f} {kind} ({x} {y})\n" for seconds, kind, x, y in parsed(events)]
    return (
        f"Width: {cols}\nHeight: {rows}\nMines: {board.mine_count}\n{header}Board:\n"
        f"{board.to_text().replace('.', '0')}\nEvents:\n{''.join(lines)}"
    ).encode()


def avf(board, events, marks=False):
    rows, cols = board.shape
    data = bytes([52, 0, 0, 0, 0, 6, cols - 1, rows - 1]) + board.mine_count.to_bytes(2)
    data += (np.argwhere(board.mines) + 1).astype(np.uint8).tobytes()
    data += bytes([9, 9, 17 if marks else 127, 10]) + b"[3|B1T1,00]\t\t\t"
    for seconds, kind, x, y in parsed(events):
        whole, part = divmod(round(seconds * 100) + 100, 100)
        data += bytes(
            [CODES[kind], x >> 8, whole & 255, x & 255, part, y >> 8, whole >> 8, y & 255]
        )
    return data + bytes(8)


def events_of(moves):
    buttons = {"reveal": "l", "flag": "r", "chord": "m"}
    return [
        f"{move.time} {buttons[move.action]}{change} {move.row} {move.col}"
        for move in moves
        for change in "cr"
    ]
