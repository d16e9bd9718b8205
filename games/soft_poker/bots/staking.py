"""Staking: the chances at the showdown, by enumerating the hands and the final card."""

from dataclasses import dataclass

import numpy as np

from games.rules.entries import Seat
from games.soft_poker.bots import styles
from games.soft_poker.bots.totals import (
    CARDS,
    DISTINCT,
    PLACE,
    Floats,
    Ints,
    final_effects,
    pair_values,
    shares,
)
from games.soft_poker.bots.tracker import Tracker
from games.soft_poker.rules import Stake
from games.soft_poker.rules.moves import STAKES


@dataclass(frozen=True, slots=True)
class Wager:
    wins_round: float
    chips: dict[int, float]  # the mean gain, by stake
    best: Stake


def weigh_stakes(tracker: Tracker) -> Wager:
    """For a seat that must now stake. Later stakes are supposed not to depend on this one."""
    finals = np.flatnonzero(tracker.finals)
    mine = _standings(tracker, tracker.seat, finals)[:, tracker.hand, None]
    standings = {rival: _standings(tracker, rival, finals) for rival in tracker.rivals}
    holdings = {rival: _holdings(tracker, rival, finals) for rival in tracker.rivals}
    hands = {rival: holding.sum(axis=2) for rival, holding in holdings.items()}

    # A final card is less likely the likelier it is to be in someone's hand.
    chances = shares(np.prod([held.sum(axis=1) for held in hands.values()], axis=0))
    hands = {rival: shares(held) for rival, held in hands.items()}
    above_me = np.array([_above(mine, standings[r], hands[r])[:, 0] for r in tracker.rivals])

    gains = np.zeros(len(STAKES))
    for rival, theirs in standings.items():
        lowest = np.minimum(mine, theirs)
        # Chips pass between the two of us only if everyone else is higher than the better one.
        between_us = np.where(mine < theirs, 1.0, -1.0)
        for other in standings.keys() - {rival}:
            between_us *= _above(lowest, standings[other], hands[other])
        holding = holdings[rival] / holdings[rival].sum(axis=(1, 2), keepdims=True)
        by_their_stake = np.einsum("f,fh,fhs->s", chances, between_us, holding)
        gains += by_their_stake @ np.minimum.outer(STAKES, STAKES)

    chips = dict(zip(STAKES, gains.tolist(), strict=True))
    return Wager(
        wins_round=float(chances @ above_me.prod(axis=0)),
        chips=chips,
        # Rounded, so that of stakes that come to the same it is always the smallest.
        best=Stake(max(chips, key=lambda stake: round(chips[stake], 9))),
    )


def _totals(tracker: Tracker, seat: Seat, finals: Ints) -> Ints:
    """By final card and hand."""
    taken = PLACE[tracker.view.round.taken[seat]]
    totals: Ints = pair_values()[:, taken] + final_effects()[:, finals].T
    return totals


def _standings(tracker: Tracker, seat: Seat, finals: Ints) -> Ints:
    """By final card and hand: numbers in the showdown's order, where the hand breaks ties."""
    return _totals(tracker, seat, finals) * len(CARDS) + CARDS


def _holdings(tracker: Tracker, rival: Seat, finals: Ints) -> Floats:
    """Weights by final card, the rival's hand, and the stake that they made or will make."""
    stakes = styles.staking(_totals(tracker, rival, finals).mean(axis=0))
    if staked := tracker.view.round.stakes.get(rival):
        stakes = stakes * np.equal(STAKES, staked)
    weights = (tracker.belief(rival)[:, :, None] * stakes).sum(axis=0)
    holdings: Floats = DISTINCT[finals, :, None] * weights
    return holdings


def _above(marks: Ints, standings: Ints, hands: Floats) -> Floats:
    """The chance that a player ends above each mark. All three are by final card first."""
    above: Floats = ((standings[:, None, :] > marks[:, :, None]) * hands[:, None, :]).sum(axis=2)
    return np.minimum(above, 1)
