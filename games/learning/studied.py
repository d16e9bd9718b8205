"""Noting the collections that are played at a group's tables."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.decks.models import Family
from games.learning import timing
from games.learning.models import Checkpoint, StudiedCollection
from games.tables.models import Table, Tables


def note_game(table_id: str) -> None:
    _note(Table.objects.filter(pk=table_id))


def note_next_games() -> bool:
    """Goes through all games in the order that they began, from a site's very first.

    Says whether there were any. Those of no group count, or every sweep would read them again.
    """
    now, games = timezone.now(), Table.objects.all()
    until = now - timing.COMMITTED_WITHIN
    if checkpoint := Checkpoint.objects.first():
        if checkpoint.noted_to > now:  # the computer's clock was set back
            checkpoint.noted_to = until
            checkpoint.save()
        games = games.filter(started_at__gt=checkpoint.noted_to)
    settled = games.filter(started_at__lte=until).order_by("started_at")
    if not (starts := list(settled.values_list("started_at", flat=True)[: timing.GAMES_AT_ONCE])):
        return False
    _note(games.filter(started_at__lte=starts[-1]))  # with any that began at the same instant
    Checkpoint.objects.update_or_create(pk=1, defaults={"noted_to": starts[-1]})
    return True


def _note(tables: Tables) -> None:
    games = tables.exclude(Q(group=None) | Q(deck=None) | Q(started_at=None))
    # Not `copied_families`: old games would push those under way out of its cache.
    rows = games.order_by("started_at").values_list("group", "deck__families", "started_at")
    played = [(group, each["key"], at) for group, families, at in rows for each in families]
    present = Family.objects.filter(key__in={key for _group, key, _at in played})
    collections = dict(present.values_list("key", "collection"))
    latest = {(group, collections[key]): at for group, key, at in played if key in collections}
    for (group, collection), at in latest.items():
        link = {"group_id": group, "collection_id": collection}
        studied = StudiedCollection.objects.filter(**link)
        if not studied.filter(used_at__gte=at).exists():
            with transaction.atomic():
                StudiedCollection.objects.get_or_create(**link, defaults={"used_at": at})
                studied.filter(used_at__lt=at).update(used_at=at)
