"""The 52 cards. An id is a rank and a suit: `AS`, `TH`."""

from games.rules.entries import Card

Suit = str

RANKS = "A23456789TJQK"
SUITS = "SHDC"
ACE, KING = "A", "K"

# From the lowest card to the highest, as ties are broken.
PACK = tuple(rank + suit for rank in RANKS for suit in SUITS)


def rank_of(card: Card) -> str:
    return card[0]


def suit_of(card: Card) -> Suit:
    return card[1]
