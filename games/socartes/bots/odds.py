"""From what is certain to what is likely, for many positions at once."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules.families import FAMILY_SIZES
from games.socartes.bots.tracker import Tracker

Array = NDArray[Any]  # of float32, which NumPy's types lose track of

ROUNDS = 12
TINY = 1e-12


class Odds(NamedTuple):
    """Each array runs over positions, then families, then seats, then a family's cards."""

    in_hand: Array
    in_stock: Array  # without the seats
    known: Array  # 1 for a card that is certainly in that hand
    collects: Array  # without the cards: the chance of holding one of the family at least


def odds_of(trackers: Sequence[Tracker], leanings: Array | None = None) -> Odds:
    """Spreads each card over the slots that allow it, so that every slot gets one card in all.

    That is Sinkhorn's scaling, which is close to counting the deals that fit. The trackers are
    of one size of game. `leanings` weighs each seat's unknown cards for or against each family.
    """
    count, players, families = len(trackers), len(trackers[0].held), len(trackers[0].families)
    size = trackers[0].family_size
    width = 1 + families * size
    depth = max(sum(map(len, tracker.slots)) for tracker in trackers) + 1
    masks, owners = [], []
    for tracker in trackers:
        row, seats = [tracker.stock], [players]
        for seat, slots in enumerate(tracker.slots):
            row += slots
            seats += [seat] * len(slots)
        masks.append(row + [0] * (depth - len(row)))
        owners.append(seats + [players + 1] * (depth - len(row)))
    owned = np.eye(players + 2, players, dtype=np.float32)[np.array(owners)]
    allowed = _unpacked(masks, families, size)
    if leanings is not None:
        against = owned @ (1 - leanings).transpose(0, 2, 1)
        allowed[:, :, 1:] *= 1 - np.repeat(against, size, axis=2)

    cards_in = np.ones((count, depth, 1), np.float32)
    cards_in[:, 0, 0] = [tracker.stock_size for tracker in trackers]
    copies = np.ones((count, width, 1), np.float32)
    copies[:, 0, 0] = [tracker.extras for tracker in trackers]
    by_card: Array = copies
    across = allowed.transpose(0, 2, 1)
    for _ in range(ROUNDS):
        by_slot = cards_in / (allowed @ by_card + TINY)
        by_card = copies / (across @ by_slot + TINY)
    chances = (allowed * by_slot * by_card.transpose(0, 2, 1))[:, :, 1:]

    def by_family(array: Array) -> Array:
        return array.reshape(count, -1, families, size).transpose(0, 2, 1, 3)

    owning = owned.transpose(0, 2, 1)
    known = by_family(_unpacked([tracker.held for tracker in trackers], families, size)[:, :, 1:])
    of_family = over_cards(chances.reshape(count, depth, families, size))
    none = np.exp(owning @ np.log(np.maximum(1 - of_family, 1e-6))).transpose(0, 2, 1)
    return Odds(
        in_hand=by_family(owning @ chances) + known,
        in_stock=chances[:, 0].reshape(count, families, size),
        known=known,
        collects=1 - none * (over_cards(known) == 0),
    )


def over_cards(array: Array) -> Array:
    """The sum over a family's cards. NumPy's own is slow on so short an axis."""
    size = array.shape[-1]
    return (array.reshape(-1, size) @ np.ones(size, np.float32)).reshape(array.shape[:-1])


def _unpacked(masks: Sequence[Sequence[int]], families: int, size: int) -> Array:
    """A column for the jokers and companions, then one for each family card of the game."""
    room = FAMILY_SIZES[-1]  # a family has that many bits, whatever its size
    columns = [0, *(1 + family * room + card for family in range(families) for card in range(size))]
    octets = np.array(masks, dtype="<u8")[:, :, None].view(np.uint8)
    return np.unpackbits(octets, axis=2, bitorder="little").take(columns, 2).astype(np.float32)
