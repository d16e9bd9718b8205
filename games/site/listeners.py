"""What concerns tables and tournaments alike."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver

from games.decks.signals import copy_replaced
from games.tables.actions import changes as tables
from games.tables.models import OPEN, Table
from games.tournaments.actions import changes as tournaments
from games.tournaments.models import Tournament


@receiver(copy_replaced)
def take_new_copy(old: str, new: str, **kwargs: Any) -> None:
    """Tournaments first, since they hand their copy on to tables. One lock is held at a time."""
    for pk in list(Tournament.objects.live().filter(deck=old).values_list("pk", flat=True)):
        with tournaments.locked(pk) as tournament:
            if tournament.deck_id == old:
                tournament.deck_id = new
                tournaments.publish(tournament)
    Tournament.objects.filter(deck=old).update(deck=new, revision=F("revision") + 1)
    for pk in list(Table.objects.filter(deck=old, status__in=OPEN).values_list("pk", flat=True)):
        with tables.locked(pk) as table:
            if table.deck_id == old:
                table.deck_id = new
                tables.publish(table, activity=False)
    # A page that is still open on one of the others finds out at its next heartbeat.
    Table.objects.filter(deck=old).update(deck=new, revision=F("revision") + 1)
