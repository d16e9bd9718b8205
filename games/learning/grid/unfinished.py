"""A group's games that hold its children's answers back, since they are not over."""

from collections.abc import Sequence
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Group, User
from games.learning.models import Attempt
from games.learning.upkeep import log_game
from games.tables import timing
from games.tables.actions.upkeep import end_those_still_among
from games.tables.models import Seat, Status, Table, Tables


class Unfinished(NamedTuple):
    games: int
    deserted: int  # those of them that a leader can end


def unfinished_in(group: Group, people: Sequence[User]) -> Unfinished:
    games = _unfinished(group, people)
    count = games.count()
    return Unfinished(count, count and _deserted(games).count())


def end_deserted_games(group: Group, leader: User, people: Sequence[User]) -> int:
    """Says how many. Their answers are logged at once, for the page that the leader sees next."""
    if not Group.objects.led_by(leader).contains(group):
        raise PermissionDenied
    ended = end_those_still_among(_deserted(_unfinished(group, people)))
    for table_id in ended:
        log_game(table_id)
    return len(ended)


def _unfinished(group: Group, people: Sequence[User]) -> Tables:
    answers = Attempt.objects.filter(table=OuterRef("pk"), person__in=[each.pk for each in people])
    return Table.objects.filter(Exists(answers), group=group, status=Status.PLAYING)


def _deserted(games: Tables) -> Tables:
    """Its pages are all closed, or were left open and untouched.

    A tournament ends its own, and an unhurried game is meant to be left.
    """
    now = timezone.now()
    seats = Seat.objects.filter(table=OuterRef("pk"), user__isnull=False)
    watched = Exists(seats.filter(seen_at__gte=now - timing.LEFT_AFTER))
    lately = now - timing.IDLE_DESPITE_ANSWERS
    answered = Exists(Attempt.objects.filter(table=OuterRef("pk"), answered_at__gte=lately))
    return games.filter(
        Q(~watched) | Q(~answered, changed_at__lt=lately), managed_by="", unhurried=False
    )
