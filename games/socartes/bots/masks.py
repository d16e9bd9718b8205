"""Sets of cards as bits, which makes deductions quick enough to tune on."""

from collections.abc import Iterable, Iterator

from games.rules.entries import Card
from games.socartes.rules.cards import CARDS_OF

Mask = int

EXTRA: Mask = 1  # any joker or companion: nobody can ask for one, so they are not told apart
BIT: dict[Card, Mask] = {
    card: 2 << place for place, card in enumerate(c for cards in CARDS_OF.values() for c in cards)
}
# With every card that a family can have. `Tracker.families` has only those of one game.
FAMILY: dict[str, Mask] = {
    family: sum(BIT[card] for card in cards) for family, cards in CARDS_OF.items()
}
CARD: dict[Mask, Card] = {bit: card for card, bit in BIT.items()}


def mask_of(cards: Iterable[Card]) -> Mask:
    return union(BIT[card] for card in cards)


def bits_of(mask: Mask) -> Iterator[Mask]:
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit


def union(masks: Iterable[Mask]) -> Mask:
    whole = 0
    for mask in masks:
        whole |= mask
    return whole
