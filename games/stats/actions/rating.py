"""Ratings follow the order in which games finished, whatever the order they were counted in.

A game that comes late sets the checkpoint back, and every game after it is rated again.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db.models import Q

from games.stats import timing
from games.stats.actions.locking import locked
from games.stats.actions.totals import latest_skills, update_ratings
from games.stats.models import Checkpoint, CountedGame, Credit
from games.stats.skill import Skill, rate
from games.tables.game_app import game_apps

RATING_FIELDS = ["mu", "sigma", "rated_games", "change"]


def rate_again_from(checkpoint: Checkpoint, moment: datetime) -> None:
    if checkpoint.rate_from is None or moment <= checkpoint.rate_from:
        checkpoint.rate_from, checkpoint.rate_from_table = moment, ""


def has_games_to_rate() -> bool:
    return Checkpoint.objects.exclude(rate_from=None).exists()


def rate_next_games() -> int:
    """Rates one batch of the games that wait for it, and says how many."""
    if not has_games_to_rate():
        return 0
    with locked() as checkpoint:
        if checkpoint.rate_from is None:
            return 0
        earlier = Q(finished_at__lte=checkpoint.rate_from) & ~Q(
            finished_at=checkpoint.rate_from, table__pk__gte=checkpoint.rate_from_table
        )
        waiting = CountedGame.objects.filter(
            ~earlier, rated=True, finished_at__gte=checkpoint.rate_from, game__in=list(game_apps())
        )
        games = list(waiting.order_by("finished_at", "table_id")[: timing.BATCH + 1])
        if len(games) > timing.BATCH:
            following = games.pop()
            checkpoint.rate_from, checkpoint.rate_from_table = following.finished_at, following.pk
        else:
            checkpoint.rate_from, checkpoint.rate_from_table = None, ""
        _rate(games, earlier)
    return len(games)


def _rate(games: Sequence[CountedGame], earlier: Q) -> None:
    credits = Credit.objects.filter(table__in=[game.pk for game in games]).order_by("person_id")
    seated = defaultdict[tuple[str, int], list[Credit]](list)
    for credit in credits:
        seated[credit.table_id, credit.seat].append(credit)
    skills = defaultdict(Skill, latest_skills({credit.person_id for credit in credits}, earlier))
    changed = []
    for game in games:
        teams = [seated[game.pk, seat] for seat in range(len(game.places))]
        before = [[skills[credit.person_id, game.game] for credit in team] for team in teams]
        after = rate(before, game.places, game_apps()[game.game].beta)
        for team, new_skills in zip(teams, after, strict=True):
            for credit, skill in zip(team, new_skills, strict=True):
                values = (*skill, skill.points - skills[credit.person_id, game.game].points)
                skills[credit.person_id, game.game] = skill
                if values != tuple(getattr(credit, name) for name in RATING_FIELDS):
                    credit.mu, credit.sigma, credit.rated_games, credit.change = values
                    changed.append(credit)
    # As an upsert, which is several times faster than bulk_update.
    Credit.objects.bulk_create(
        changed, update_conflicts=True, update_fields=RATING_FIELDS, unique_fields=["id"]
    )
    update_ratings({credit.person_id for credit in changed})
