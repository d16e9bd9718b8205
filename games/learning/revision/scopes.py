"""Which cards a revision is on: a collection, or what a leader has chosen from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q
from django.http import QueryDict
from django.urls import reverse

from accounts.models import Reach, Viewer
from games.decks.models import Card, Collection
from games.learning.asking import Asking
from games.learning.models import DeckOfTheWeek, SetRevision

KINDS = ("week", "set")


@dataclass(frozen=True, slots=True)
class Scope:
    collection: Collection
    query: str = ""  # "week=GROUP" or "set=GROUP", as in its address
    family_keys: Sequence[str] = ()  # none for all
    card_keys: Sequence[str] | None = None
    must_type: bool = False
    set_at: datetime | None = None

    @property
    def address(self) -> str:
        return address_of(self.collection.pk, self.query)

    def cards(self) -> list[str]:
        """The keys of those that can be asked, in the collection's order."""
        cards = Card.objects.askable_in(self.collection)
        if self.family_keys:
            cards = cards.filter(family__key__in=self.family_keys)
        if self.card_keys is not None:
            cards = cards.filter(key__in=self.card_keys)
        ordered = cards.order_by("family__position", "family", "position", "pk")
        return list(ordered.values_list("key", flat=True))


def address_of(collection_id: int, *queries: str) -> str:
    return reverse("revise", args=[collection_id], query=QueryDict("&".join(queries)))


def group_scope(viewer: Viewer, query: QueryDict) -> Scope | None:
    """What the group in the address has set today, which may be in another collection by now."""
    kind = next((kind for kind in KINDS if kind in query), None)
    if not kind or (group := query[kind]) not in Reach.of(viewer).groups:
        return None
    own = Q(group=group, collection__in=Collection.objects.visible_to(viewer))
    week = DeckOfTheWeek.objects.filter(own).select_related("collection").first()
    typed = week.collection if week and week.asking == Asking.TYPE else None
    if kind == "week":
        if not week:
            return None
        return Scope(
            week.collection, f"week={group}", week.family_keys, None, bool(typed), week.set_at
        )
    if not (chosen := SetRevision.objects.filter(own).select_related("collection").first()):
        return None
    must_type = chosen.collection == typed
    return Scope(chosen.collection, f"set={group}", (), chosen.card_keys, must_type, chosen.set_at)
