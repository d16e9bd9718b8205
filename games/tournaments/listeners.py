"""What tournaments do on the signals of accounts and tables."""

from collections.abc import Sequence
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
    _review(people, Q(tournament__phase__in=LIVE))


@receiver(person_erased)
def leave_every_tournament(person: User, **kwargs: Any) -> None:
    _review([person.pk], Q())


@receiver(players_changed)
def change_teams(before: Sequence[User], after: Sequence[User], **kwargs: Any) -> None:
    """Updates teams after the commit, since a tournament's lock comes before a table's."""

    def change_each() -> None:
        entered = Player.objects.filter(person__in=after, tournament__phase__in=LIVE)
        for tournament_id in set(entered.values_list("tournament", flat=True)):
            follow_device(tournament_id, before, after)

    transaction.on_commit(change_each, robust=True)


def _review(people: Sequence[int], which: Q) -> None:
    """Reviews entries after the commit, since a tournament's lock comes before a table's.

    If a crash loses it, nobody is seated who may not play: that is checked at each table.
    """

    def review_each() -> None:
        entered = Player.objects.filter(which, person__in=people).order_by()
        for tournament_id in set(entered.values_list("tournament", flat=True)):
            review(tournament_id, people)

    transaction.on_commit(review_each, robust=True)
