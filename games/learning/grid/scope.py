"""Whose answers a group's leader may see, and to which cards."""

from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from accounts.groups.class_lists import in_order, mark_namesakes
from accounts.models import Group, User
from accounts.sorting import Folded
from games.decks.faces import FamilyFace, faces_of
from games.decks.models import Collection
from games.learning.knowledge import collections_followed_in
from games.learning.models import DeckOfTheWeek, StudiedCollection


class Selection(NamedTuple):
    """The cards that a page or a workbook is about."""

    collection: Collection
    families: list[FamilyFace]
    partial: bool = False  # some of the collection's families are left out
    is_week: bool = False  # just those of the deck of the week


def children_of(group: Group, leader: User) -> list[User]:
    members = in_order(group.members_seen_by(leader))
    mark_namesakes(members, classmates=True)  # leaders included, as on the group's page
    leaders = set(group.memberships.filter(leads=True).values_list("person", flat=True))
    return [member for member in members if member.pk not in leaders]


def collections_of(group: Group, leader: User) -> list[Collection]:
    """The last used first. A member's private one stays so, even once played in the group."""
    studied = StudiedCollection.objects.filter(group=group, collection=OuterRef("pk"))
    collections = collections_followed_in([group.pk]).visible_to(leader)
    used_at = Subquery(studied.values("used_at")).desc(nulls_last=True)
    return list(collections.order_by(used_at, Folded("name"), "pk"))


def select(collection: Collection, week: DeckOfTheWeek | None, *, whole: bool) -> Selection:
    """The week's families, unless they have all left the collection. A draft is never asked."""
    families = faces_of(collection.families.ready())
    if not week or week.collection != collection:
        return Selection(collection, families)
    chosen = [family for family in families if family.key in week.family_keys] or families
    shown = families if whole else chosen
    return Selection(collection, shown, len(shown) < len(families), len(shown) == len(chosen))
