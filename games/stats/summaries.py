"""People's figures as plain values, for pages and files."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Avg, Count, IntegerField, Max, Q, QuerySet, Sum
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from accounts.models import User
from games.stats.models import Credit, MonthlyTotal, Rating
from games.tables.game_app import GameApp, game_apps
from games.tables.game_app.figures import Figure


@dataclass(frozen=True, slots=True)
class Summary:
    """Someone's games of one kind: between people, or with bots."""

    game: str  # its name in `game_apps()`
    with_bots: bool
    games: int
    wins: int
    mean_place: float
    last_played: datetime
    rating: int | None  # never with bots
    provisional: bool
    figures: list[Figure]


def summaries_of(people: QuerySet[User]) -> dict[int, list[Summary]]:
    """By person, with an empty list for whoever has not played. Two queries, and one a game."""
    summaries: dict[int, list[Summary]] = {pk: [] for pk in people.values_list("pk", flat=True)}
    ratings = {(r.person_id, r.game): r for r in Rating.objects.filter(person__in=list(summaries))}
    for game, game_app in game_apps().items():
        credits = Credit.objects.filter(person__in=list(summaries), game=game)
        rows = credits.values("person", "with_bots").annotate(
            games=Count("pk"),
            wins=Count("pk", filter=Q(won=True)),
            mean_place=Avg("place"),
            last_played=Max("finished_at"),
            **sums_of(game_app),
        )
        for row in rows.order_by("with_bots"):
            rating = None if row["with_bots"] else ratings.get((row["person"], game))
            summaries[row["person"]].append(
                Summary(
                    game,
                    row["with_bots"],
                    row["games"],
                    row["wins"],
                    row["mean_place"],
                    row["last_played"],
                    rating.points if rating else None,
                    bool(rating and rating.provisional),
                    game_app.figures({name: row[f"sum_{name}"] for name in game_app.counted}),
                )
            )
    return summaries


def sums_of(game_app: GameApp) -> dict[str, Sum]:
    return {
        f"sum_{name}": Sum(Cast(KT(f"counts__{name}"), IntegerField()), default=0)
        for name in game_app.counted
    }


def data_of(person: User) -> dict[str, Any]:
    """All that is held here on one person, ready for JSON. It names nobody else."""

    def rows(held: QuerySet[Any], *order: str) -> list[dict[str, Any]]:
        names = [f.name for f in held.model._meta.fields if f.name not in ("id", "person")]
        return list(held.filter(person=person).order_by(*order).values(*names))

    return {
        "ratings": rows(Rating.objects.all(), "game"),
        "months": rows(MonthlyTotal.objects.all(), "month", "game", "with_bots"),
        "games": [
            game | {"finished_at": game["finished_at"].isoformat()}
            for game in rows(Credit.objects.all(), "finished_at", "table_id")
        ],
    }
