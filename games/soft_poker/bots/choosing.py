"""Take or wait: what each leads to, when a seat plays to survive."""

from dataclasses import dataclass

import numpy as np

from games.rules.entries import Move
from games.soft_poker.bots.forecast import Forecast
from games.soft_poker.bots.totals import Floats, shares
from games.soft_poker.bots.tracker import Tracker
from games.soft_poker.rules import Take, Wait

# Only survival wins the game. A point of total weighs just enough to settle a dead heat.
COSTS = np.array([0, 1, 1e-4])  # of winning the round, being eliminated, and the total


@dataclass(frozen=True, slots=True)
class Prospect:
    wins_round: float
    eliminated: float
    total: float


@dataclass(frozen=True, slots=True)
class Choice:
    take: Prospect
    wait: Prospect
    best: Move


def weigh_choice(tracker: Tracker) -> Choice:
    """For a seat that must now take or refuse the card just turned."""
    forecast = Forecast(tracker)
    take, wait = forecast.taking_now(), _waiting(forecast)
    best = Take() if take @ COSTS <= wait @ COSTS else Wait()
    return Choice(Prospect(*take.tolist()), Prospect(*wait.tolist()), best)


def _waiting(forecast: Forecast) -> Floats:
    """The outcome of following the plan.

    It is truer than the planner's own figure: a card is only reached through cards that I
    refused, and those are the ones that the rivals were offered meanwhile.
    """
    draw = shares(forecast.unseen)
    outcome, reached = np.zeros(len(COSTS)), 1.0
    passed: list[Floats] = []
    for wanted in _plan(forecast):
        outcome += reached * (draw * wanted) @ forecast.taking_after(passed)
        passed.append(draw * (1 - wanted))
        reached *= passed[-1].sum()
        if not reached:
            break
    return outcome


def _plan(forecast: Forecast) -> list[Floats]:
    """For each card to come, 1 for the cards to take: those that cost less than going on.

    The plan does not count on what the rivals will reveal meanwhile.
    """
    draw = shares(forecast.unseen)
    plan: list[Floats] = []
    going_on = np.inf
    for passed in reversed(range(forecast.to_come)):
        costs = forecast.taking_after([draw] * passed) @ COSTS
        plan.insert(0, 1.0 * (costs <= going_on))
        going_on = draw @ np.minimum(costs, going_on)
    return plan
