"""Monthly totals and latest ratings, which pages read. Always recomputed from the credits."""

import json
from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from accounts.models import User
from games.stats.models import Credit, MonthlyTotal, Rating
from games.stats.skill import Skill
from games.stats.summaries import sums_of
from games.tables.game_app import game_apps

TOTAL_FIELDS = (
    *("person_id", "game", "with_bots", "month"),
    *("games", "wins", "rated_games", "rated_wins"),
)


def add_up(whose: Q) -> None:
    """Recomputes the monthly totals that match `whose`. The caller holds the lock."""
    months = []
    for game, game_app in game_apps().items():
        credits = Credit.objects.filter(whose, game=game)
        rows = credits.values_list("person", "game", "with_bots", "month").annotate(
            games=Count("pk"),
            wins=Count("pk", filter=Q(won=True)),
            rated_count=Count("pk", filter=Q(rated=True)),
            rated_wins=Count("pk", filter=Q(rated=True, won=True)),
            **sums_of(game_app),
        )
        size = len(TOTAL_FIELDS)
        months += [
            (*row[:size], dict(zip(game_app.counted, row[size:], strict=True))) for row in rows
        ]
    _replace(MonthlyTotal.objects.filter(whose), (*TOTAL_FIELDS, "counts"), months)


def update_ratings(people: Collection[int]) -> None:
    ratings = (
        (person, game, skill.points, skill.games, skill.provisional)
        for (person, game), skill in latest_skills(people, Q()).items()
    )
    fields = ("person_id", "game", "points", "games", "provisional")
    _replace(Rating.objects.filter(person__in=people), fields, ratings)


def latest_skills(people: Collection[int], among: Q) -> dict[tuple[int, str], Skill]:
    """By person and game."""
    if not people:
        return {}
    rated = Credit.objects.filter(among, person=OuterRef("pk"), mu__isnull=False)
    newest = rated.order_by("-finished_at", "-table_id").values("pk")
    each_game = (Subquery(newest.filter(game=game)[:1]) for game in game_apps())
    latest = [
        pk for row in User.objects.filter(pk__in=people).values_list(*each_game) for pk in row
    ]
    rows = Credit.objects.filter(pk__in=latest).values_list(
        "person", "game", "mu", "sigma", "rated_games"
    )
    return {(person, game): Skill._make(skill) for person, game, *skill in rows}


def _replace(rows: QuerySet[Any], fields: tuple[str, ...], wanted: Iterable[Any]) -> None:
    """Makes `rows` hold the `wanted` values, writing only what differs."""
    held = {_key(values): pk for pk, *values in rows.values_list("pk", *fields)}
    missing = [values for values in wanted if held.pop(_key(values), None) is None]
    rows.filter(pk__in=held.values()).delete()
    rows.bulk_create(rows.model(**dict(zip(fields, values, strict=True))) for values in missing)


def _key(values: Iterable[Any]) -> str:
    return json.dumps(list(values), sort_keys=True)
