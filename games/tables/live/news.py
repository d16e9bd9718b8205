"""Legal moves to and from JSON, for the news of a move. A game has few, so all are cached."""

import json
from functools import lru_cache

from games.registry import GAMES
from games.rules.entries import Move, read_entry


@lru_cache(maxsize=4096)
def encode_move(move: Move) -> str:
    return json.dumps(move.to_json())


@lru_cache(maxsize=4096)
def decode_move(game: str, encoded: str) -> Move:
    return read_entry(json.loads(encoded), GAMES[game].rules.move_kinds())
