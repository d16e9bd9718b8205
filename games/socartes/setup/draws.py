"""The cards that a larger family lends to a table."""

import math
import secrets
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

from games.decks.faces import FamilyFace
from games.rules.entries import Json


def new_seed() -> str:
    return secrets.token_hex(8)


def drawn(families: Sequence[FamilyFace], size: int, choices: Json) -> list[FamilyFace]:
    """`size` cards of each, in their order. The same choices always draw the same cards."""
    seed, draw = choices.get("seed", ""), choices.get("draw", 0)
    return [_drawn(family, size, seed, draw) for family in families]


def _drawn(family: FamilyFace, size: int, seed: str, draw: int) -> FamilyFace:
    """Successive draws go through the shuffled family, so that every card soon comes up."""
    count = len(family.cards)
    if count <= size:
        return family
    shuffle, turn = divmod(draw, math.ceil(count / size))

    def rank(place: int) -> bytes:  # by its key, so that mending a card draws nothing again
        return sha256(f"{seed}/{shuffle}/{family.cards[place].key}".encode()).digest()

    shuffled = sorted(range(count), key=rank)
    places = sorted((shuffled * 2)[turn * size : (turn + 1) * size])
    return replace(family, cards=tuple(family.cards[place] for place in places))
