"""The rules' totals as arrays, where a card is its place in the pack.

A total is always the pair's value plus what the final card does to the hand card, so two small
tables hold them all. They are read from the rules on first use.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.rules.entries import Card
from games.soft_poker.rules.cards import PACK
from games.soft_poker.rules.scoring import add_up, reckon, total

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

PLACE = {card: place for place, card in enumerate(PACK)}
CARDS = np.arange(len(PACK))
DISTINCT = 1 - np.eye(len(PACK))  # by two cards: nothing is in two places at once


@cache
def pair_values() -> Ints:
    """By hand card and table card."""
    return np.array([[add_up(reckon(hand, table, None)) for table in PACK] for hand in PACK])


@cache
def final_effects() -> Ints:
    """By hand card and final card."""
    totals = np.array([[total(hand, PACK[0], final) for final in PACK] for hand in PACK])
    effects: Ints = totals - pair_values()[:, :1]
    return effects


def marked(cards: Iterable[Card]) -> Floats:
    """By card: 1 for these, 0 for the rest."""
    marks = np.zeros(len(PACK))
    marks[[PLACE[card] for card in cards]] = 1
    return marks


def shares(weights: Floats) -> Floats:
    """The weights scaled to add up to 1 along their last axis."""
    scaled: Floats = weights / weights.sum(axis=-1, keepdims=True)
    return scaled
