"""Reactions: the only messages between players. They are shown once, and never stored."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.live.fanout import broadcast
from accounts.models import User
from games.tables import timing
from games.tables.actions.changes import held_seats, table_group
from games.tables.models import Seat, Table
from games.tables.refusals import Refusal, TooSoon

# None of them can be turned into a taunt.
REACTIONS = {
    "hello": ("👋", gettext_lazy("Hello!")),
    "luck": ("🍀", gettext_lazy("Good luck!")),
    "bravo": ("👏", gettext_lazy("Well played!")),
    "wow": ("😮", gettext_lazy("Wow!")),
    "oops": ("🙈", gettext_lazy("Oops!")),
    "thanks": ("💛", gettext_lazy("Thank you!")),
}


def react(table_id: str, person: User, reaction: str) -> None:
    held = held_seats(Table.objects.get(pk=table_id), person)
    if reaction not in REACTIONS:
        raise Refusal(_("There is no such reaction."))
    now = timezone.now()
    rested = ~Q(reacted_at__range=(now - timing.BETWEEN_REACTIONS, now + timing.BETWEEN_REACTIONS))
    if not Seat.objects.filter(rested, pk=held[0].pk).update(reacted_at=now):
        raise TooSoon(_("Not so fast! Wait a few seconds."))
    seat = next((seat for seat in held if seat.uncovered), held[0])
    news = {"type": "table.reaction", "seat": seat.number, "reaction": reaction}
    broadcast(table_group(table_id), news)
