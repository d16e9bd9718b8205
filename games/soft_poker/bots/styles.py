"""How other players are supposed to play: carefully, loosely or at random.

No style rules a move out, so no player can lead the expert to a false certainty.
"""

from functools import cache

import numpy as np

from games.soft_poker.bots.totals import DISTINCT, Floats, pair_values, shares
from games.soft_poker.rules.moves import STAKES

# By style: careful, loose, random.
PRIOR = np.array([0.5, 0.25, 0.25])
BLUR = np.array([0.5, 2.0, 1.0])  # by how many points it misjudges a pair
WHIM = np.array([0.02, 0.1, 1.0])  # how often it tosses a coin instead

# Habits of staking differ too much for a stake to be more than a hint, whatever the style.
STAKE_WHIM = np.array([0.3, 0.5, 1.0])
TOTAL_FOR_STAKE = np.array([14, 10, 7, 4, 1])  # the hoped-for total most typical of each stake
STAKE_BLUR = 4


@cache
def taking(to_come: int) -> Floats:
    """The chance of taking a card with so many still to come, by style, hand and card."""
    if not to_come:
        return np.ones((len(PRIOR), *DISTINCT.shape))
    gain = _worth_of_waiting(to_come) - pair_values()
    judged = 1 / (1 + np.exp(-gain / BLUR[:, None, None]))
    whim = WHIM[:, None, None]
    chances: Floats = (1 - whim) * judged + whim / 2
    return chances


def staking(hoped: Floats) -> Floats:
    """The chance of each stake, by style, hand and stake, from the total each hand hopes for."""
    judged = shares(np.exp(-(((hoped[:, None] - TOTAL_FOR_STAKE) / STAKE_BLUR) ** 2) / 2))
    whim = STAKE_WHIM[:, None, None]
    chances: Floats = (1 - whim) * judged + whim / len(STAKES)
    return chances


def _worth_of_waiting(to_come: int) -> Floats:
    """The mean pair that a patient player ends with, as a column by hand."""
    kept = np.minimum(pair_values(), _worth_of_waiting(to_come - 1) if to_come > 1 else np.inf)
    worth: Floats = (shares(DISTINCT) * kept).sum(axis=1, keepdims=True)
    return worth
