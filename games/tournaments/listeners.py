"""What tournaments do on the signals of accounts and tables."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from accounts.signals import person_erased, players_changed, visibility_changed
from games.tables.models import Table
from games.tables.signals import play_ended, time_lost
from games.tournaments.actions.changes import schedule
from games.tournaments.actions.entering import follow_device, review
from games.tournaments.actions.upkeep import give_time_back
from games.tournaments.models import LIVE, Meeting, Player

AWAITS_CALL = "awaits_call"  # in the session, so that base.html asks the database nothing


@receiver(user_logged_in)
def listen_for_the_call(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Has an entrant's new session poll for a table, as after a change of device."""
    if Player.objects.filter(person=user, tournament__phase__in=LIVE).exists():
        request.session[AWAITS_CALL] = True


@receiver(play_ended)
def hear_of_result(table_id: str, **kwargs: Any) -> None:
    opener = Table.objects.filter(pk=table_id).values("opener")
    meetings = Meeting.objects.awaited().filter(Q(table=table_id) | Q(table__in=opener))
    for tournament_id in meetings.values_list("round__tournament", flat=True):
        schedule(tournament_id)


@receiver(time_lost)
def hear_of_outage(lost: timedelta, **kwargs: Any) -> None:
    give_time_back(lost)


@receiver(visibility_changed)
def keep_groups_apart(people: Sequence[int], **kwargs: Any) -> None:
    _after_commit(Q(person__in=people, tournament__phase__in=LIVE), review, people)


@receiver(person_erased)
def leave_every_tournament(person: User, **kwargs: Any) -> None:
    _after_commit(Q(person=person.pk), review, [person.pk])


@receiver(players_changed)
def change_teams(before: Sequence[User], after: Sequence[User], **kwargs: Any) -> None:
    _after_commit(Q(person__in=after, tournament__phase__in=LIVE), follow_device, before, after)


def _after_commit(players: Q, action: Callable[..., None], *arguments: object) -> None:
    """Acts on these players' tournaments. Not now: a tournament's lock comes before a table's.

    If a crash loses it, nobody is seated who may not play: that is checked at each table.
    """

    def act() -> None:
        entered = Player.objects.filter(players).order_by()
        for tournament_id in set(entered.values_list("tournament", flat=True)):
            action(tournament_id, *arguments)

    transaction.on_commit(act, robust=True)
