"""Making a season, changing it, choosing its tournaments, and deleting it."""

from collections.abc import Collection, Mapping

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from accounts.models import Group, User
from games.tables.actions.changes import notify_pages
from games.tables.refusals import Refusal
from games.tournaments.actions.changes import tournament_group
from games.tournaments.admission import require_few_seasons, require_may_organise
from games.tournaments.models import Access, Season, Tournament
from games.tournaments.seasons.admission import (
    addable,
    open_season,
    own_locked_season,
    require_open,
    require_room,
)


@transaction.atomic
def create_season(
    organiser: User,
    name: str,
    group: Group | None,
    tournaments: Collection[str] = (),
    best: int | None = None,
) -> Season:
    """For that group, or else for all."""
    require_may_organise(organiser, group)
    require_few_seasons(organiser, organiser.pk, more=1)
    access = Access.GROUP if group else Access.ANYONE
    season = Season.objects.create(
        name=name, organiser=organiser, access=access, group=group, best=best
    )
    add_tournaments(season.id, organiser, tournaments)
    return season


@transaction.atomic
def change_season(season_id: str, organiser: User, changes: Mapping[str, object]) -> None:
    """Sets only the fields in `changes`, so that two leaders do not undo each other's."""
    lock_with_tournaments(season_id)
    season = own_locked_season(season_id, organiser)
    if "best" in changes:
        require_open(season)
    Season.objects.filter(pk=season.pk).update(**changes)
    _update(Q(season=season))


@transaction.atomic
def add_tournaments(season_id: str, organiser: User, ids: Collection[str]) -> None:
    """Adds them all, or none. A repeating one brings its later dates."""
    _lock_tournaments(Q(pk__in=ids))
    season = open_season(season_id, organiser)
    wanted = set(ids) - set(season.tournaments.values_list("pk", flat=True))
    if addable(season.group_id, organiser).filter(pk__in=wanted).count() < len(wanted):
        raise Refusal(no_longer_addable())
    require_room(season, len(wanted))
    _update(Q(pk__in=wanted), season=season)


def no_longer_addable() -> str:
    return _(
        "One of these tournaments cannot be added: it was cancelled, "
        "counts towards another season, or is not for the same players."
    )


@transaction.atomic
def take_out(season_id: str, organiser: User, tournament_id: str) -> None:
    """The tournament and its results stay. A repeating one takes its later dates with it."""
    _lock_tournaments(Q(pk=tournament_id, season=season_id))
    season = open_season(season_id, organiser)
    _update(Q(pk=tournament_id, season=season), season=None)


@transaction.atomic
def delete_season(season_id: str, person: User) -> None:
    """For an organiser or an administrator. Its tournaments stay."""
    lock_with_tournaments(season_id)
    if not (person.is_active and person.is_superuser):
        own_locked_season(season_id, person)
    _update(Q(season=season_id), season=None)
    Season.objects.filter(pk=season_id).delete()


def lock_with_tournaments(season_id: str) -> None:
    """Its tournaments come first, so it lets go and starts again if a date opened meanwhile."""
    own, season = Q(season=season_id), Season.objects.filter(pk=season_id)
    while True:
        with transaction.atomic():
            held = _lock_tournaments(own)
            season.select_for_update(no_key=True).first()
            if not Tournament.objects.filter(own).exclude(pk__in=held).exists():
                return
            transaction.set_rollback(True)


def _lock_tournaments(which: Q) -> list[str]:
    """In one order, so that two people cannot each wait for the other."""
    rows = Tournament.objects.filter(which).select_for_update(no_key=True).order_by("pk")
    return list(rows.values_list("pk", flat=True))


def _update(which: Q, **fields: object) -> None:
    """Tells their pages. `publish` would also move them to the top of the past tournaments."""
    ids = list(Tournament.objects.filter(which).values_list("pk", flat=True))
    Tournament.objects.filter(pk__in=ids).update(revision=F("revision") + 1, **fields)
    for tournament_id in ids:
        notify_pages(tournament_group(tournament_id))
