"""The cards that a larger family lends to a table."""

import math
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256

from games.decks.faces import FamilyFace
from games.rules.entries import Json


def new_seed() -> str:
    return secrets.token_hex(8)


def drawn(families: Sequence[FamilyFace], size: int, choices: Json) -> list[FamilyFace]:
    """`size` cards of each, in their order. The same choices always draw the same cards.

    Those whose keys are `wanted` are in every draw, the first ones first.
    """
    seed, draw, wanted = choices.get("seed", ""), choices.get("draw", 0), choices.get("wanted", ())
    return [_drawn(family, size, seed, draw, wanted) for family in families]


def _drawn(
    family: FamilyFace, size: int, seed: str, draw: int, wanted: Sequence[str]
) -> FamilyFace:
    if len(family.cards) <= size:
        return family
    keys = [card.key for card in family.cards]
    places = [keys.index(key) for key in wanted if key in keys][:size]
    if room := size - len(places):
        others = {place: key for place, key in enumerate(keys) if place not in places}
        places += _in_turn(others, room, seed, draw)
    return replace(family, cards=tuple(family.cards[place] for place in sorted(places)))


def _in_turn(keys: Mapping[int, str], count: int, seed: str, draw: int) -> list[int]:
    """Successive draws go through the shuffled places, so that every card soon comes up."""
    shuffle, turn = divmod(draw, math.ceil(len(keys) / count))

    def rank(place: int) -> bytes:  # by its key, so that mending a card draws nothing again
        return sha256(f"{seed}/{shuffle}/{keys[place]}".encode()).digest()

    return (sorted(keys, key=rank) * 2)[turn * count : (turn + 1) * count]
