"""A seat's finished game, as its coach goes over it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from games.rules.entries import Seat
from games.tables.game_app.coach import Coach, Slip
from games.tables.game_app.figures import Moment
from games.tables.pages.replays import Step

MOST = 6  # a longer list would discourage a child, and teach no more


@dataclass(frozen=True, slots=True)
class TurningPoint:
    step: int  # that of the position in which the move was chosen
    slip: Slip


def turning_points(coach: Coach, steps: Sequence[Step]) -> list[TurningPoint]:
    """The costliest, in the order of play. What a bot or the clock played is nobody's slip."""
    found: dict[Hashable, TurningPoint] = {}
    for number, (step, following) in enumerate(pairwise(steps)):
        for event in step.events:
            coach.see(event.seen_by(coach.seat))
        if following.chosen is None or step.position.to_move != coach.seat:
            continue
        if slip := coach.judge(following.chosen, step.position.legal()):
            found.setdefault(slip.subject or number, TurningPoint(number, slip))
    costliest = sorted(found.values(), key=lambda point: -point.slip.cost)[:MOST]
    return sorted(costliest, key=lambda point: point.step)


def moments_of(seat: Seat, steps: Sequence[Step]) -> list[Moment]:
    moments: list[Moment] = []
    chosen, mover = False, None
    for step in steps:
        if mover == seat:
            chosen = step.chosen is not None
        moments += (Moment(event.seen_by(seat), chosen) for event in step.events)
        mover = step.position.to_move
    return moments
