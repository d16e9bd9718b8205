"""Whom the games under way are waiting for."""

from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User, Viewer
from games.tables.models import Seat, Status, Table, Tables
from games.tables.timing import AWAY_AFTER

MISSED_ENDING_LISTED_FOR = timedelta(days=30)

# For seats: the game goes no further until their person moves.
AWAITED = Q(
    table__status=Status.PLAYING,
    table__paused=False,
    table__interlude="",
    number=F("table__to_move"),
    replaced=False,
    user__isnull=False,
)


def held_by(person: User | OuterRef) -> Q:
    """For seats: the person's own, their team's, and those that are played on their device."""
    return Q(user=person) | Q(teammates=person) | Q(device_owner=person)


def other_people(person: User | OuterRef) -> QuerySet[Seat]:
    """The seats at which someone plays on another device than this person's."""
    return Seat.objects.filter(user__isnull=False, replaced=False).exclude(held_by(person))


def waiting_for(viewer: Viewer) -> Tables:
    """Those at which other people wait come first, and then those that have waited longest."""
    if not viewer.is_authenticated:
        return Table.objects.none()
    awaited = Seat.objects.filter(AWAITED, held_by(viewer), table=OuterRef("pk"))
    company = Exists(other_people(viewer).filter(table=OuterRef("pk")))
    waiting = Table.objects.seating(viewer).filter(Exists(awaited), status=Status.PLAYING)
    return waiting.order_by(company.desc(), "changed_at")


def ended_unseen(person: User) -> Q:
    """For tables: the unhurried games that ended with no page of this person's open on them."""
    before_the_end = OuterRef("changed_at") - AWAY_AFTER
    seats = Seat.objects.filter(held_by(person), table=OuterRef("pk"), walked_out=False)
    return Q(
        Exists(seats.filter(seen_at__lt=before_the_end)),
        status__in=(Status.FINISHED, Status.ABANDONED),
        interlude="",
        unhurried=True,
        started_at__isnull=False,
        changed_at__gte=timezone.now() - MISSED_ENDING_LISTED_FOR,
    )


def note_ending_seen(table: Table, person: User) -> None:
    """For a table that is over. It writes only the first time that they come back."""
    held = table.seats_held_by(person) if table.unhurried else []
    if unseen := [seat.pk for seat in held if seat.seen_at < table.changed_at - AWAY_AFTER]:
        Seat.objects.filter(pk__in=unseen).update(seen_at=timezone.now())


def turns_group(person_id: int) -> str:
    """That of one person's home pages, which follow the turns of their unhurried games."""
    return f"turns.{person_id}"
