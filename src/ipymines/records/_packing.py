"""A game as the file holds it: its transcript as JSON, compressed with zlib."""

import json
import zlib

from ipymines.game import Game, State, game_on, replay, transcribe
from ipymines.records._database import Database

_MAX_TRANSCRIPT_BYTES = 1 << 27


def pack(state: State) -> bytes:
    """Return the bytes of a game that nobody else holds."""
    return zlib.compress(json.dumps(transcribe(game_on(state))).encode())


def unpack(data: bytes, database: Database, name: str) -> Game:
    """Return a game, or raise a `RecordsError` that names it."""
    try:
        return replay(json.loads(zlib.decompressobj().decompress(data, _MAX_TRANSCRIPT_BYTES)))
    except (zlib.error, TypeError, ValueError, RecursionError) as error:
        raise database.error(f"has a damaged copy of {name}") from error
