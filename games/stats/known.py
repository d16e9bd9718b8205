"""What a profile says of the cards that its person knows."""

from typing import NamedTuple

from django.db.models import Max, OuterRef, Subquery

from accounts.models import User, Viewer
from games.decks.models import Card, Collection, Family
from games.decks.offers import playable_families
from games.learning.knowledge import Knowledge, knowledge_seen_by


class Subject(NamedTuple):
    collection: Collection
    knowledge: Knowledge
    gold: list[Family]


def subjects_of(person: User, viewer: Viewer) -> list[Subject]:
    """The collections that they have answered on, the latest first, if the viewer may know."""
    answered = Card.objects.filter(key__in=person.progress.values("card_key"))
    begun = answered.values_list("family__collection", flat=True)
    known = knowledge_seen_by(
        viewer, person, playable_families(viewer).filter(collection__in=begun)
    )
    if not known:
        return []
    when = person.progress.filter(card_key=OuterRef("key")).values("answered_at")
    subjects = []
    for pk in begun.annotate(last=Max(Subquery(when))).order_by("-last", "family__collection_id"):
        families = [family for family in known if family.collection_id == pk]
        total = sum((known[family] for family in families), Knowledge())
        if total.seen:
            gold = [family for family in families if known[family].gold]
            subjects.append(Subject(families[0].collection, total, gold))
    return subjects
