"""Whose answers a group's leader may see, and to which cards."""

from typing import NamedTuple

from django.db.models import F, OuterRef, Subquery

from accounts.groups.class_lists import in_order, mark_namesakes
from accounts.models import Group, User
from games.decks.faces import FamilyFace, faces_in
from games.decks.models import Collection
from games.learning.knowledge import collections_followed_in
from games.learning.models import DeckOfTheWeek, StudiedCollection


class Selection(NamedTuple):
    """The cards that a page or a workbook is about."""

    collection: Collection
    families: list[FamilyFace]
    partial: bool  # only the week's families


def children_of(group: Group, leader: User) -> list[User]:
    members = in_order(group.members_seen_by(leader))
    mark_namesakes(members, classmates=True)  # leaders included, as on the group's page
    leaders = set(group.memberships.filter(leads=True).values_list("person", flat=True))
    return [member for member in members if member.pk not in leaders]


def collections_of(group: Group, leader: User) -> list[Collection]:
    """The last used first. A member's private one stays so, even once played in the group."""
    studied = StudiedCollection.objects.filter(group=group, collection=OuterRef("pk"))
    collections = collections_followed_in([group.pk]).visible_to(leader)
    collections = collections.alias(used_at=Subquery(studied.values("used_at")))
    order = F("used_at").desc(nulls_last=True), *(Collection._meta.ordering or ())
    return list(collections.order_by(*order))


def select(collection: Collection, week: DeckOfTheWeek | None = None) -> Selection:
    """The week's families, unless they have all left the collection."""
    families = faces_in(collection)
    chosen = [each for each in families if week and each.key in week.family_keys] or families
    return Selection(collection, chosen, partial=len(chosen) < len(families))
