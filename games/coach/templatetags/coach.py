from itertools import pairwise

from django import template

from games.coach import review
from games.coach.coaches import COACHES
from games.tables.replays import Replay

register = template.Library()


@register.simple_tag
def turning_points(replay: Replay) -> dict[str, object]:
    """Those of the seat through whose eyes a replay is watched, if a person played it."""
    steps, seat = replay.steps, replay.seat
    movers = {a.position.to_move for a, b in pairwise(steps) if b.chosen}
    if seat is None or seat not in movers:
        return {}
    points = review.turning_points(COACHES[replay.box.name](replay.setting, seat), steps)
    later = [point for point in points if point.step > replay.number]
    return {
        "points": points,
        "here": next((point.slip for point in points if point.step == replay.number), None),
        "number": len(points) - len(later),
        "next": next(iter(later or points), None),
    }
