"""What a person knows of whole families, and who may see it."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, OuterRef, Q, Subquery

from accounts.models import Membership, Reach, User, Viewer
from games.decks.models import Card, Collection, Collections, Family
from games.learning.models import DeckOfTheWeek, Progress, State, StudiedCollection


@dataclass(frozen=True, slots=True)
class Knowledge:
    """How many cards are in each state. Several families add up: `sum(them, Knowledge())`."""

    known: int = 0
    learning: int = 0
    missed: int = 0
    not_seen: int = 0

    def __add__(self, other: "Knowledge") -> "Knowledge":
        return Knowledge(
            self.known + other.known,
            self.learning + other.learning,
            self.missed + other.missed,
            self.not_seen + other.not_seen,
        )

    @property
    def seen(self) -> int:
        return self.known + self.learning + self.missed

    @property
    def cards(self) -> int:
        return self.seen + self.not_seen

    @property
    def gold(self) -> bool:
        return 0 < self.known == self.cards


def knowledge_of(person: User, families: Iterable[Family]) -> dict[Family, Knowledge]:
    """In one query. Only the cards that can be asked are counted."""
    counts = {family: dict[str, int]() for family in families}
    by_id = {family.pk: each for family, each in counts.items()}
    cards = Card.objects.askable().filter(family__in=by_id)
    own = Progress.objects.filter(person=person, card_key=OuterRef("key"))
    by_state = cards.annotate(state=Subquery(own.values("state"))).values_list("family", "state")
    for family_id, state, count in by_state.annotate(count=Count("pk")).order_by():
        by_id[family_id][state or State.NOT_SEEN.value] = count
    return {family: Knowledge(**each) for family, each in counts.items()}


def collections_followed_in(group_ids: Iterable[str]) -> Collections:
    """Those in which these groups' leaders see their members' answers."""
    groups, followed = list(group_ids), Q()
    for link in (Collection.groups.through, DeckOfTheWeek, StudiedCollection):
        followed |= Q(pk__in=link._default_manager.filter(group__in=groups).values("collection"))
    return Collection.objects.filter(followed)


def knowledge_seen_by(
    viewer: Viewer, person: User, families: Iterable[Family]
) -> dict[Family, Knowledge]:
    """Of all these families for the person, of their groups' for a leader, and else of none."""
    if viewer != person:
        led = Membership.objects.filter(person=person, leads=False, group__in=Reach.of(viewer).led)
        if not (groups := list(led.values_list("group", flat=True))):
            return {}
        followed = set(collections_followed_in(groups).values_list("pk", flat=True))
        families = [family for family in families if family.collection_id in followed]
    return knowledge_of(person, families)
