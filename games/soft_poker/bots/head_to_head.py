"""My hand against any one rival's, for every pair that either of us may end with."""

import numpy as np

from games.soft_poker.bots.totals import (
    CARDS,
    DISTINCT,
    Floats,
    final_effects,
    pair_values,
    shares,
)
from games.soft_poker.rules.cards import SUITS


class HeadToHead:
    """The chances that a rival ends lower than me.

    One final card serves all the rivals, so chances are kept apart by its *kind*: the cards of
    one suit that do the same to my total. That makes four kinds, unless I hold a King.
    A rival who would need to hold the final card, or the card that I take, counts for nothing.
    """

    def __init__(self, hand: int, finals: Floats) -> None:
        pairs, effects = pair_values(), final_effects()
        labels = effects[hand] * len(SUITS) + CARDS % len(SUITS)
        kinds = (labels[:, None] == np.unique(labels[finals > 0])) * finals[:, None]
        self.kind_chances = shares(kinds.sum(axis=0))
        # By rival's hand and kind: a card in that hand is not the final card.
        self.room = DISTINCT @ kinds / kinds.sum(axis=0)

        # By rival's hand and final card: the rival is lower if my pair exceeds theirs by this.
        needed = effects - effects[hand] + (hand < CARDS)[:, None]
        span = np.ptp(pairs)
        enough = needed[:, None, :] <= np.arange(-span, span + 1)[:, None]
        by_excess = (enough * DISTINCT[:, None, :]) @ (kinds / kinds.sum(axis=0))

        # Many table cards give me the same pair: working by value is what keeps this quick.
        values, self._value_of = np.unique(pairs[hand], return_inverse=True)
        rows = (CARDS[:, None] * (2 * span + 1) + span - pairs)[:, :, None] + values
        self._lower = by_excess.reshape(-1, kinds.shape[1]).take(rows, axis=0)

    def sharing(self) -> Floats:
        """If we both take the same card: by rival's hand, that card and kind."""
        lower: Floats = self._lower[:, CARDS, self._value_of] * DISTINCT[:, :, None]
        return lower

    def against(self, pairings: Floats) -> Floats:
        """From sets of weights by rival's hand and card: by set, rival's hand, my card and kind."""
        hands, cards, values, kinds = self._lower.shape
        summed = pairings.swapaxes(0, 1) @ self._lower.reshape(hands, cards, -1)
        by_value = summed.swapaxes(0, 1).reshape(-1, hands, values, kinds)
        lower: Floats = by_value.take(self._value_of, axis=2)
        lower[:, CARDS, CARDS] = 0
        return lower
