"""Setting a revision for a group, and withdrawing it.

`seen` is the `stamp_of` the revision that the leader's page showed: a colleague's newer one is
neither replaced nor withdrawn by a page that knows nothing of it.
"""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.groups.actions import lock
from accounts.models import Group, User
from games.decks.models import Collection
from games.learning.grid.revisions import assignment_of
from games.learning.grid.scope import collections_of
from games.learning.models import SetRevision
from games.tables.actions.changes import LOBBY_GROUP, notify_pages
from games.tables.refusals import Refusal, Stale


def stamp_of(revision: SetRevision | None) -> str:
    return revision.set_at.isoformat() if revision else ""


def can_open(group: Group, collection: Collection) -> bool:
    """Whether the members can. A leader's own collection may only have been played with them."""
    return collection.public or group.collections.contains(collection)


def set_revision(
    group: Group, leader: User, collection: Collection, card_keys: Sequence[str], seen: str
) -> None:
    with transaction.atomic():
        current = _locked_revision(group, leader)
        if current and {*current.card_keys} == {*card_keys} and stamp_of(current) != seen:
            return  # a second tap, which must not undo the work of whoever has begun
        if current and stamp_of(current) != seen:
            raise _changed()
        if not can_open(group, collection):
            message = _("The children cannot open “%(name)s”. Give it to the group first.")
            raise Refusal(message % {"name": collection.name})
        fields = {"collection": collection, "card_keys": [*card_keys], "set_at": timezone.now()}
        SetRevision.objects.update_or_create(group=group, defaults=fields)
        notify_pages(LOBBY_GROUP)


def withdraw_revision(group: Group, leader: User, seen: str) -> None:
    with transaction.atomic():
        if current := _locked_revision(group, leader):
            if stamp_of(current) != seen:
                raise _changed()
            current.delete()
            notify_pages(LOBBY_GROUP)


def _locked_revision(group: Group, leader: User) -> SetRevision | None:
    """As the leader's page would show it."""
    lock(group)
    if not Group.objects.led_by(leader).contains(group):
        raise PermissionDenied
    assignment = assignment_of(group, collections_of(group, leader), people=[])
    return assignment.revision if assignment else None


def _changed() -> Stale:
    return Stale(_("Another revision was set meanwhile. Look at it, then try again."))
