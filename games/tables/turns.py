"""Whom the games under way are waiting for."""

from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from accounts.models import User, Viewer
from games.tables.models import Interlude, Seat, Status, Table, Tables

MISSED_ENDING_LISTED_FOR = timedelta(days=30)

# For seats: the game goes no further until their person moves.
AWAITED = Q(
    ~Q(table__interlude__in=Interlude.values),  # negated, or SQLite would start from every table
    table__status=Status.PLAYING,
    table__paused=False,
    number=F("table__to_move"),
    replaced=False,
    user__isnull=False,
)


def held_by(person: User) -> Q:
    """For seats: the person's own, their team's, and those that are played on their device."""
    return Q(user=person) | Q(teammates=person) | Q(device_owner=person)


def waiting_for(viewer: Viewer) -> Tables:
    """Those at which other people wait come first, and then those that have waited longest."""
    if not viewer.is_authenticated:
        return Table.objects.none()
    awaited = Seat.objects.filter(AWAITED, held_by(viewer), table=OuterRef("pk"))
    people = Seat.objects.filter(table=OuterRef("pk"), user__isnull=False, replaced=False)
    company = Exists(people.exclude(held_by(viewer)))
    waiting = Table.objects.seating(viewer).filter(Exists(awaited), status=Status.PLAYING)
    return waiting.order_by(company.desc(), "changed_at")


def ended_unseen(person: User) -> Q:
    """For tables: the unhurried games whose end this person has not been shown."""
    own = Seat.objects.filter(Q(user=person) | Q(teammates=person), table=OuterRef("pk"))
    return Q(
        Exists(own.filter(caught_up__lt=OuterRef("version"), walked_out=False)),
        status=Status.FINISHED,
        unhurried=True,
        changed_at__gte=timezone.now() - MISSED_ENDING_LISTED_FOR,
    )


def turns_group(person_id: int) -> str:
    """That of one person's home pages, which follow the turns of their unhurried games."""
    return f"turns.{person_id}"
