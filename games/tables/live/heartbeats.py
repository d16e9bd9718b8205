"""Heartbeat checks that a socket's table and viewer are unchanged, run for many at once."""

from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.live.heartbeats import Check
from accounts.models import Reach, User, Viewer
from games.tables.models import Presence, Seat, Table


class _Sitting(NamedTuple):
    table: Table  # the socket's own copy, which follows the news meanwhile
    revision: int  # as it was at the heartbeat
    person_id: int
    seat_ids: list[int]  # those at which it matters who is there
    quizzed: Seat | None  # likewise the socket's own copy
    answers: int  # that seat's, at the heartbeat


def nothing_new_at(table: Table, viewer: Viewer, quizzed: Seat | None = None) -> Check | None:
    """A check that the table is unchanged, which also notes that the viewer is there.

    Building it makes no query once teams are read. A spectator gets none,
    since their right to watch can end with no change to the table. A page that shows a
    `quizzed` seat is also behind once that seat has answered on another.
    """
    held = table.seats_held_by(viewer)
    if not (held and viewer.pk) or any(seat.presence == Presence.AWAY for seat in held):
        return None
    seat_ids = [seat.pk for seat in held if table.is_attended]
    answers = quizzed.answers if quizzed else 0
    return Check(_unchanged, _Sitting(table, table.revision, viewer.pk, seat_ids, quizzed, answers))


def _unchanged(sittings: list[_Sitting]) -> list[bool]:
    tables = Table.objects.filter(pk__in={sitting.table.id for sitting in sittings})
    revisions = dict(tables.values_list("pk", "revision"))
    called = _called()
    quizzed = [sitting.quizzed.pk for sitting in sittings if sitting.quizzed]
    answered = dict(Seat.objects.filter(pk__in=quizzed).order_by().values_list("pk", "answers"))
    # A socket that news still reaches is not behind, even if the next is on its way.
    verdicts = [
        (table.revision > revision or revisions.get(table.id) == revision)
        and person not in called
        and (not seat or seat.answers > answers or answered.get(seat.pk) == answers)
        for table, revision, person, _, seat, answers in sittings
    ]
    # Those who are behind are here too, but will check in by themselves.
    here = [pk for s, same in zip(sittings, verdicts, strict=True) if same for pk in s.seat_ids]
    # It holds no table's lock, so waiting for a seat could deadlock with a move.
    free = Seat.objects.filter(pk__in=here).order_by().select_for_update(skip_locked=True)
    with transaction.atomic():
        Seat.objects.filter(pk__in=free.values("pk")).update(seen_at=timezone.now())
    return verdicts


def not_called(person: User) -> Check:
    return Check(_none_called, person.pk)


def _none_called(people: list[int]) -> list[bool]:
    called = _called()
    return [person not in called for person in people]


def _called() -> set[int | None]:
    calls = Seat.objects.filter(called=True, forfeited=False, table__status="playing").order_by()
    return {person for people in calls.values_list("user", "teammates") for person in people}


def same_reach(person: User, reach: Reach | None) -> Check:
    """A check that a person's groups are unchanged. `None` is about to be read, so it passes."""
    return Check(_reaches_hold, (person, reach))


def _reaches_hold(claims: list[tuple[User, Reach | None]]) -> list[bool]:
    reaches = Reach.of_each([person for person, _ in claims])
    return [claimed in (None, reach) for (_, claimed), reach in zip(claims, reaches, strict=True)]
