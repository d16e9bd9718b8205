"""Ending a season, and reopening one that was ended by mistake."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.tables.refusals import Refusal
from games.tournaments.actions.changes import log
from games.tournaments.actions.creating import await_start
from games.tournaments.actions.entering import review
from games.tournaments.actions.organising import call_off
from games.tournaments.actions.repeating import repeat
from games.tournaments.admission import require_few_seasons, require_few_tournaments
from games.tournaments.models import LogKind, LogLine, Phase, Player, Tournament
from games.tournaments.seasons.actions import lock_with_tournaments
from games.tournaments.seasons.admission import own_locked_season
from games.tournaments.seasons.data import store_places


@transaction.atomic
def end_season(season_id: str, organiser: User) -> None:
    """Stores its places, and cancels its coming dates, which stops any series."""
    lock_with_tournaments(season_id)
    season = own_locked_season(season_id, organiser)
    if season.ended_at:
        return
    for tournament in season.tournaments.live():
        if tournament.has_begun:
            message = _("“%(name)s” is being played. End it or cancel it, then end the season.")
            raise Refusal(message % {"name": tournament.name})
        log(tournament, LogKind.CANCELLED, organiser, with_season=1)
        call_off(tournament)
    season.ended_at = timezone.now()
    season.save()
    store_places(season.id)


@transaction.atomic
def reopen_season(season_id: str, organiser: User) -> None:
    """Undoes its end. The dates that this cancelled come back, with their codes and entrants."""
    lock_with_tournaments(season_id)
    season = own_locked_season(season_id, organiser)
    if not season.ended_at:
        return
    season.ended_at = None
    season.save()
    store_places(season.id)
    cancellations = LogLine.objects.filter(
        tournament__season=season, kind=LogKind.CANCELLED, details__with_season=1
    )
    for line in cancellations.select_related("tournament"):
        _bring_back(line.tournament, line)
    # Reopening counts as making them again.
    require_few_seasons(organiser, season.organiser_id or 0)
    require_few_tournaments(season.organiser_id or 0)


def _bring_back(tournament: Tournament, cancellation: LogLine) -> None:
    missed = tournament.starts_at and tournament.starts_at <= timezone.now()
    if missed or Tournament.objects.live().filter(code=tournament.code).exists():
        del cancellation.details["with_season"]  # it stays cancelled, and its series goes on
        cancellation.save()
        repeat(tournament)
        return
    cancellation.delete()
    tournament.phase = Phase.ENTERING
    await_start(tournament)
    entrants = Player.objects.filter(tournament=tournament).values_list("person", flat=True)
    review(tournament.id, list(entrants))  # their groups may have changed meanwhile
