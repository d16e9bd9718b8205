"""What all actions share: the lock, the log, and announcing after the commit."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.tables.actions.changes import LOBBY_GROUP, notify_pages, send_task
from games.tables.refusals import Forbidden, Refusal
from games.tournaments import timing
from games.tournaments.models import Entry, LogKind, LogLine, Meeting, Meetings, Tournament


def tournament_group(tournament_id: str) -> str:
    return f"tournament.{tournament_id}"


@contextmanager
def locked(tournament_id: str) -> Iterator[Tournament]:
    with transaction.atomic():
        yield Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)


def meetings_of(tournament: Tournament) -> Meetings:
    return Meeting.objects.filter(round__tournament=tournament)


def tables_in_play(tournament: Tournament, entry: Entry | None = None) -> list[str]:
    """The first game of each meeting that has no result yet, or of one entry's."""
    meetings = meetings_of(tournament).opened()
    if entry:
        meetings = meetings.filter(placings__entry=entry)
    return list(meetings.order_by("table_id").values_list("table", flat=True))


def require_live(tournament: Tournament) -> None:
    if not tournament.is_live:
        raise Refusal(_("This tournament is over."))


def require_organiser(tournament: Tournament, person: User) -> None:
    if not tournament.is_run_by(person):
        raise Forbidden(_("Only the organiser can do that."))


def log(
    tournament: Tournament,
    kind: LogKind,
    by: User | None = None,
    entry: Entry | None = None,
    **details: object,
) -> None:
    details = {"round": tournament.round_number, **details}
    LogLine.objects.create(tournament=tournament, kind=kind, by=by, entry=entry, details=details)


def publish(tournament: Tournament, *, lobby: bool = False) -> None:
    """Saves a change, and tells the pages once it is committed."""
    tournament.revision += 1
    tournament.changed_at = timezone.now()
    tournament.save()
    notify_pages(tournament_group(tournament.id))
    if lobby:
        notify_pages(LOBBY_GROUP)


def schedule(tournament_id: str, at: datetime | None = None) -> None:
    """Has the worker look at a tournament after the commit. A far moment is left to the sweep."""
    wait = (at - timezone.now()).total_seconds() if at else 0
    if wait > timing.SWEEP_EVERY.total_seconds():
        return
    task = "games.tournaments.tasks.advance"
    transaction.on_commit(lambda: send_task(task, (tournament_id,), wait), robust=True)
