"""What becomes of tables when their people or their group change."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Group, User
from accounts.signals import person_banned, person_erased, players_changed, visibility_changed
from games.tables.actions.attendance import vacate
from games.tables.actions.changes import locked, locked_match, publish
from games.tables.actions.interludes import go_on_or_wait
from games.tables.actions.seating import stand_up
from games.tables.actions.teams import browser_of, change_players
from games.tables.admission import may_stay
from games.tables.models import ATTENDED, Seat, Status


def _tables_of(people: Sequence[int], group: Group | None = None) -> list[str]:
    concerned = Q(user__in=people) | Q(teammates__in=people)
    seats = Seat.objects.filter(ATTENDED, concerned | Q(table__group=group) if group else concerned)
    return sorted(set(seats.values_list("table", flat=True)))  # always locked in one order


@receiver(visibility_changed)
def keep_groups_apart(people: Sequence[int], group: Group | None, **kwargs: Any) -> None:
    """Frees the waiting seats that a group now forbids, and has spectators checked again."""
    for table_id in _tables_of(people, group):
        with locked(table_id) as table:
            for seat in table.seating:
                if table.status == Status.WAITING and not may_stay(table, seat):
                    stand_up(table, seat)
            publish(table, lobby=True, activity=False)


@receiver(players_changed)
def follow_the_device(
    before: Sequence[User], after: Sequence[User], sessions: Sequence[str], **kwargs: Any
) -> None:
    for guest in (person for person in before if person.is_guest and person not in after):
        leave_unhurried_tables(guest)  # a guest cannot log in again
    browsers = [browser_of(key) for key in sessions]
    for table_id in _tables_of([person.pk for person in (*before, *after)]):
        with locked_match(table_id) as table:
            if table.unhurried:  # people are expected to hand the device on, and come back
                continue
            if change_players(table, before, after, browsers) and table.interlude:
                go_on_or_wait(table)  # they may have been the last that it waited for


@receiver(person_erased)
def leave_every_table(person: User, **kwargs: Any) -> None:
    for table_id in _tables_of([person.pk]):
        with locked(table_id) as table:
            vacate(table, person)


@receiver(person_banned)
def leave_unhurried_tables(person: User, **kwargs: Any) -> None:
    """For someone who cannot come back. At other tables they soon count as absent."""
    for table_id in _tables_of([person.pk]):
        with locked_match(table_id) as table:
            if table.unhurried and table.seat_of(person):
                vacate(table, person)


@receiver(pre_delete, sender=Group)
def keep_its_tables_private(instance: Group, **kwargs: Any) -> None:
    """A deleted group's tables were public only within that group."""
    instance.tables.update(public=False)
