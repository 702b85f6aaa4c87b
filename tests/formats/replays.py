"""Writers of small replays, from events such as "0.5 lc 1 2": seconds, kind, row and column."""

import itertools
import struct

import numpy as np

from ipymines.formats._mvf import _order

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


MOUSE = {kind: code for code, kind in enumerate(["mv", "lc", "lr", "rc", "rr", "mc", "mr"], 1)}
NAME = "Zoë 王"


def listed(board, first=0):
    cells = (np.argwhere(board.mines)[:, ::-1] + first).astype(np.uint8)
    return bytes(board.shape[::-1]) + board.mine_count.to_bytes(2) + cells.tobytes()


def counted(data):
    return bytes([len(data)]) + data


def rmv(board, events, version=2, mode=0):
    left, top = (12, 56) if version == 1 else (0, 0)
    moves = b"".join(
        struct.pack(">BIhh", MOUSE[kind], round(seconds * 1000) << 8, x + left, y + top)
        + b"\x0b\0\0"
        for seconds, kind, x, y in parsed(events[1:])  # it has no first press
    )
    sections = [
        b"program",
        b"\0\1" + counted(NAME.encode()),
        (1_700_000_000).to_bytes(4) + listed(board),
        b"",
        bytes([0, 0, mode, 3, 1, 0, 16]),
    ]
    sections.insert(0 if version == 1 else 5, b"\0\0")
    moves += b"\0\1\2\3\4\x10" if version == 1 else b"\x1c\5\x1f\x10"
    lengths = struct.pack(">6HIH", *map(len, sections), len(moves), 0)
    head = b"*rmv" + version.to_bytes(2) + bytes(2 * version + 2)
    return head + lengths + b"".join(sections) + moves


def evf(board, events, version=4, mode=0, codes=MOUSE):
    data = bytes([version, 8, *[0] * (version >= 3)])
    data += struct.pack(">BBHBHH", *board.shape, board.mine_count, 16, mode, 1)
    layout, name = np.packbits(board.mines).tobytes(), NAME.encode()
    coded = [(round(t * 1000) + 250, codes[kind], x, y) for t, kind, x, y in parsed(events)]
    if version < 4:
        texts = [
            b"program",
            name,
            b"",
            b"",
            b"1700000000000000",
            b"",
            b"",
            *[b"id"] * (version > 1),
        ]
        data += bytes(3) + b"\0".join(texts) + b"\0" + layout
        return (
            data
            + b"".join(struct.pack(">IHH", c << 24 | t, x, y) for t, c, x, y in coded)
            + b"\xff"
        )
    data += bytes(4) + b"XX" + struct.pack(">QQ", 17 * 10**14, 0)
    data += b"program\0converter\0gbk\0" + name + b"\0\0\0\0\2id" + layout + b"\0\1measure\0"
    for (t0, _, x0, y0), (t, code, x, y) in itertools.pairwise([(0, 0, 0, 0), *coded]):
        pauses, rest = divmod(t - t0, 60_000)
        data += b"\xff\xea\x60" * pauses + struct.pack(
            ">BHBBhh", 255, rest, code, 0, x - x0, y - y0
        )
        data += b"\x64\0\1\1" + b"\xc9\0\0\0text\0" + b"\xc8" + bytes(11) + b"\x52\0"
    return data + bytes(3)


def mvf(board, events, release="0.97"):
    held, samples = set(), []
    for seconds, kind, x, y in parsed(events):
        held = held if kind == "mv" else held ^ {kind[0]}
        samples.append((round(seconds * 100), *(button in held for button in "rml"), y, x))
    if release in ("0.96", "0.76", "0.75"):
        data = listed(board) + b"\0"
        for time, right, middle, left, y, x in samples[:-1]:  # it lacks the last release
            data += struct.pack(">HBBHH", *divmod(time, 100), left + 2 * middle + 4 * right, x, y)
        data += b"\xff" * 11 + struct.pack(">HB", *divmod(samples[-1][0], 100))
        name = NAME.encode().ljust(100)
        return (
            data + {"0.96": name + b"x" * 22, "0.76": name + b"1" * 10, "0.75": b"1" * 10}[release]
        )
    size = 6 if release in ("2006", "2007") else 5
    sign = {"0.97": b"5", "modified": b"8", "2006": b"6", "2007": b"7"}.get(release)
    data = (b"\x11\x4d".ljust(27) + sign).ljust(89 - 3 * size) if sign else bytes(7)
    data += struct.pack(">BBHBBBBB", 11, 14, 2023, 22, 13, 20, 4, 1) + bytes(64 - 10 * size)
    data += listed(board, 1) + counted(NAME.encode()) + (77).to_bytes(2) + len(samples).to_bytes(3)
    for time, right, middle, left, y, x in samples:
        plain = right | middle << 1 | left << 2
        if size == 5:
            plain |= y << 3 | x << 12 | time % 100 << 21 | time // 100 << 28
        else:
            plain |= y + 32 << 3 | x + 32 << 14 | time * 10 << 25
        shuffled = sum((plain >> bit & 1) << to for bit, to in enumerate(_order(77, size)))
        data += shuffled.to_bytes(size, "little")
    return data
