"""Setting a revision for a group, and withdrawing it.

`seen` is the `version_of` the revision that the leader's page showed: a colleague's newer one is
neither replaced nor withdrawn by a page that knows nothing of it.
"""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.groups.actions import as_leader
from accounts.models import Group, User
from games.decks.models import Collection
from games.learning.grid.revisions import assignment_of
from games.learning.grid.scope import collections_of
from games.learning.models import SetRevision
from games.learning.week.actions import give_to_group, version_of
from games.tables.actions.changes import LOBBY_GROUP, notify_pages
from games.tables.refusals import Forbidden, Stale


def set_revision(
    group: Group, leader: User, collection: Collection, card_keys: Sequence[str], seen: str
) -> bool:
    """Says whether that gave the collection to the group, who may only have played with it."""
    with as_leader(group, leader):
        current = _current(group, leader)
        if current and version_of(current) != seen:
            if {*current.card_keys} == {*card_keys}:
                return False  # a second tap, which must not undo the work of whoever has begun
            raise _changed()
        try:
            given = give_to_group(collection, group, leader)
        except ValidationError:
            message = _("The children cannot open “%(name)s”. Its owner can give it to the group.")
            raise Forbidden(message % {"name": collection.name}) from None
        fields = {"collection": collection, "card_keys": [*card_keys], "set_at": timezone.now()}
        SetRevision.objects.update_or_create(group=group, defaults=fields)
        notify_pages(LOBBY_GROUP)
    return given


def withdraw_revision(group: Group, leader: User, seen: str) -> None:
    with as_leader(group, leader):
        if current := _current(group, leader):
            if version_of(current) != seen:
                raise _changed()
            current.delete()
            notify_pages(LOBBY_GROUP)


def _current(group: Group, leader: User) -> SetRevision | None:
    """As the leader's page would show it."""
    assignment = assignment_of(group, collections_of(group, leader), people=[])
    return assignment.revision if assignment else None


def _changed() -> Stale:
    return Stale(_("Another revision was set meanwhile. Look at it, then try again."))
