"""The Soft poker baseline: the lowest expected total, with no thought for the other players."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from games.rules.entries import Move
from games.soft_poker.bots.levels import NormalBot, ViewingBot
from games.soft_poker.bots.totals import PLACE, Floats, Ints, pair_values
from games.soft_poker.rules import Take, Wait
from games.soft_poker.rules.scoring import total


class Stopper(ViewingBot):
    """Stops optimally over the unseen cards, drawn without replacement.

    Only the pair is compared: the final card adds the same to a hand whichever card it takes.
    """

    def choose(self, legal: Sequence[Move]) -> Move:
        now = self.view.round
        hand = now.hands[self.seat]
        if self.seat in now.taken:
            finals = [now.final] if now.final else now.unseen
            hoped = fmean(total(hand, now.taken[self.seat], final) for final in finals)
            return NormalBot.stake_for(hoped)
        pairs = pair_values()[PLACE[hand]]
        values, counts = np.unique(pairs[[PLACE[card] for card in now.unseen]], return_counts=True)
        waiting = worth_of_waiting(values, counts, now.cards_to_come)
        return Take() if pairs[PLACE[now.turned[-1]]] <= waiting else Wait()


def worth_of_waiting(values: Ints, counts: Ints, to_come: int) -> Floats:
    """The mean pair under the best play, for packs that hold `counts` cards of each value."""
    kept: Ints | Floats = values
    size = counts.sum(axis=-1, keepdims=True)
    if to_come == 2:  # the mean of the rest, which spares listing every pack one card short
        kept = np.minimum(values, ((counts @ values)[..., None] - values) / (size - 1))
    elif to_come > 2:
        one_short = counts[..., None, :] - np.eye(len(values), dtype=np.int64)
        kept = np.minimum(values, worth_of_waiting(values, one_short, to_come - 1))
    worth: Floats = (counts / size * kept).sum(axis=-1)
    return worth
