"""How a round ends for each card that I may take, by enumerating hands and cards to come.

Two things are simplified. Rivals are independent, given my card and the final card. And a card
that is refused may come again.
"""

from collections.abc import Sequence

import numpy as np

from games.soft_poker.bots import styles
from games.soft_poker.bots.head_to_head import HeadToHead
from games.soft_poker.bots.totals import (
    DISTINCT,
    PLACE,
    Floats,
    final_effects,
    pair_values,
    shares,
)
from games.soft_poker.bots.tracker import Tracker


class Forecast:
    """An *outcome* is the chance of winning the round, that of being eliminated, and the total.

    In subscripts, r is a rival, s their style, h their hand, t their table card, c my table card
    and k the final card's kind.
    """

    def __init__(self, tracker: Tracker) -> None:
        now = tracker.view.round
        self.to_come = now.cards_to_come
        self.unseen = tracker.unseen
        self._card = PLACE[now.turned[-1]]
        final = shares(tracker.finals) @ final_effects()[tracker.hand]
        self._totals = pair_values()[tracker.hand] + final
        self._head_to_head = HeadToHead(tracker.hand, tracker.finals)

        # Where the rivals stand once all have spoken on this card.
        beliefs = np.array([tracker.belief(rival) for rival in tracker.rivals])
        self._paired = np.zeros((len(beliefs), *DISTINCT.shape))  # r, h, t
        self._unpaired = beliefs.copy()  # r, s, h
        for r, rival in enumerate(tracker.rivals):
            if rival in now.taken:
                self._pair_off(r, PLACE[now.taken[rival]], np.ones(1))
            elif rival not in now.waiting:
                self._pair_off(r, self._card, styles.taking(self.to_come)[:, :, self._card])

        self._possible = DISTINCT @ (
            beliefs.sum(axis=1)[:, :, None] * self._head_to_head.room
        )  # r, c, k

        # By cards left, the chance that an unpaired rival ends lower (s, h, c, k): if they are
        # offered the card that I take, and if they have only the cards that follow it.
        self._offered: list[Floats] = []
        ending = np.zeros_like(styles.taking(0))  # s, h, t
        self._following = self._head_to_head.against(ending)
        sharing, draws = self._head_to_head.sharing(), _draws(self.unseen)
        for left in range(self.to_come):
            takes = styles.taking(left)
            self._offered.append(self._following + takes[..., None] * (sharing - self._following))
            ending = takes * draws + ((1 - takes) * draws).sum(axis=2, keepdims=True) * ending
            self._following = self._head_to_head.against(ending)

    def taking_now(self) -> Floats:
        outcome: Floats = self._outcomes(self._paired, self._unpaired, self._following)[self._card]
        return outcome

    def taking_after(self, passed: Sequence[Floats]) -> Floats:
        """The outcome by card, if I refuse this one, then one drawn by each of these weights."""
        paired, unpaired = self._paired, self._unpaired
        left = self.to_come - 1
        for weights in passed:
            takes = styles.taking(left) * _draws(weights)
            paired = paired + np.einsum("rsh,sht->rht", unpaired, takes)
            unpaired = unpaired * (1 - takes.sum(axis=2))
            left -= 1
        return self._outcomes(paired, unpaired, self._offered[left])

    def _pair_off(self, r: int, card: int, takes: Floats) -> None:
        self._paired[r, :, card] = (self._unpaired[r] * takes).sum(axis=0)
        self._unpaired[r] *= 1 - takes

    def _outcomes(self, paired: Floats, unpaired: Floats, lower_if_unpaired: Floats) -> Floats:
        lower = self._head_to_head.against(paired).sum(axis=1)
        lower += np.tensordot(unpaired, lower_if_unpaired)
        lower = np.clip(lower / self._possible, 0, 1)
        wins, eliminated = (1 - lower).prod(axis=0), lower.prod(axis=0)
        kinds = self._head_to_head.kind_chances
        return np.column_stack([wins @ kinds, eliminated @ kinds, self._totals])


def _draws(weights: Floats) -> Floats:
    """The chance of each table card, by the hand of the rival who sees it."""
    # The trace keeps a row from being empty when the only card weighed is that very hand.
    return shares(DISTINCT * (weights + 1e-12))
