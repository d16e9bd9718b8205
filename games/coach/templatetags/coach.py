from itertools import pairwise

from django import template

from games.coach import review
from games.tables.pages.replays import Replay

register = template.Library()


@register.simple_tag
def turning_points(replay: Replay) -> dict[str, object]:
    """Those of the seat through whose eyes a replay is watched. Praise is for who played it."""
    steps, seat, coach = replay.steps, replay.seat, replay.game_app.coach
    if seat is None or not coach:
        return {}
    points = review.turning_points(coach(replay.info, seat), steps)
    own = [bool(after.chosen) for step, after in pairwise(steps) if step.position.to_move == seat]
    if not points and sum(own) <= len(own) / 2:
        return {}
    later = [point for point in points if point.step > replay.number]
    here = next((point.slip for point in points if point.step == replay.number), None)
    return {
        "points": points,
        "here": here,
        "luck": coach.tells_luck,
        "number": len(points) - len(later),
        "next": next(iter(later if later or here else points), None),
    }
