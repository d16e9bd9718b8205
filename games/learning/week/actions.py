"""Setting and clearing a group's deck of the week. A refusal is a `ValidationError`."""

from collections.abc import Sequence
from datetime import date

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.groups.actions import as_leader
from accounts.models import Group, User
from games.decks.actions.history import record
from games.decks.models import Collection, Collections
from games.learning.models import DeckOfTheWeek, SetRevision, StudiedCollection
from games.tables.actions.changes import LOBBY_GROUP, notify_pages


class ChangedMeanwhile(ValidationError):
    """The leader's page showed another deck than the group now has."""

    def __init__(self) -> None:
        message = _(
            "The deck of the week has changed since you opened this page. "
            "Look at it, and confirm if you still want your change."
        )
        super().__init__(message)


def givable_collections(leader: User) -> Collections:
    """Not those that they merely see through a group, nor an administrator's view of all."""
    return Collection.objects.editable_by(leader).filter(owner=leader, archived=False)


def settable_collections(group: Group, leader: User) -> Collections:
    """Those that the group sees, and those that this leader may give it."""
    given = Q(pk__in=group.collections.values("pk"))
    givable = Q(pk__in=givable_collections(leader).values("pk"))
    return Collection.objects.filter(Q(public=True) | given | givable, archived=False)


def is_seen_by(group: Group, collection: Collection) -> bool:
    return collection.public or group.collections.contains(collection)


def give_to_group(collection: Collection, group: Group, leader: User) -> bool:
    """Lets a locked group see the collection. Says whether it did not before."""
    settable = settable_collections(group, leader).select_for_update(no_key=True)
    if not (current := settable.filter(pk=collection.pk).first()):
        raise ValidationError(_("This collection can no longer be chosen for this group."))
    if is_seen_by(group, current):
        return False
    current.groups.add(group)
    record(leader, [current], gettext_noop("Given to a group."))
    return True


def version_of(chosen: DeckOfTheWeek | SetRevision | None) -> str:
    return chosen.set_at.isoformat() if chosen else ""


def set_deck(
    group: Group,
    leader: User,
    collection: Collection,
    family_keys: Sequence[str],
    asking: str,
    day: date | None = None,
    replacing: str | None = None,
) -> bool:
    """Says whether that gave the collection to the group. `replacing` is the version they saw."""
    choice = {
        "collection": collection,
        "family_keys": sorted(set(family_keys)),
        "asking": asking,
        "date": day,
    }
    with as_leader(group, leader):
        old = DeckOfTheWeek.objects.filter(group=group).first()
        # The same choice again is a double tap.
        if old and any(getattr(old, name) != value for name, value in choice.items()):
            _require_seen(old, replacing)
        given, now = give_to_group(collection, group, leader), timezone.now()
        DeckOfTheWeek.objects.update_or_create(group=group, defaults={**choice, "set_at": now})
        StudiedCollection.objects.update_or_create(
            group=group, collection=collection, defaults={"used_at": now}
        )
        notify_pages(LOBBY_GROUP)
    return given


def clear_deck(group: Group, leader: User, replacing: str | None = None) -> None:
    """The group keeps the collection, and its leaders still see the answers to it."""
    with as_leader(group, leader):
        if old := DeckOfTheWeek.objects.filter(group=group).first():
            _require_seen(old, replacing)
            old.delete()
            notify_pages(LOBBY_GROUP)


def _require_seen(deck: DeckOfTheWeek, version: str | None) -> None:
    if version not in (None, version_of(deck)):
        raise ChangedMeanwhile
