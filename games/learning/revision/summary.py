"""What the end of a revision shows."""

from dataclasses import dataclass

from games.decks.faces import faces_of
from games.decks.models import Family
from games.learning.knowledge import knowledge_of
from games.learning.models import Revision, State
from games.learning.table.recaps import Tried


@dataclass(frozen=True, slots=True)
class Summary:
    right: list[Tried]  # at the first try
    missed: list[Tried]
    newly_known: int = 0
    newly_gold: tuple[Family, ...] = ()


def summary_of(revision: Revision) -> Summary:
    firsts = {step["card"]: step for step in revision.steps if step["first_try"]}
    found = {step["card"] for step in revision.steps if step["right"]}
    families = list(revision.collection.families.filter(cards__key__in=firsts).distinct())
    cards = [(family, card) for family in faces_of(families) for card in family.cards]
    tried = [Tried(family, card, card.key in found) for family, card in cards if card.key in firsts]
    right = [each for each in tried if firsts[each.card.key]["right"]]
    missed = [each for each in tried if not firsts[each.card.key]["right"]]
    if revision.as_team:
        return Summary(right, missed)
    unknown = [key for key, step in firsts.items() if not step["was_known"]]
    known = revision.person.progress.filter(card_key__in=unknown, state=State.KNOWN)
    newly_known = set(known.values_list("card_key", flat=True))
    advanced = {family.key for family, card in cards if card.key in newly_known}
    knowledge = knowledge_of(revision.person, (one for one in families if one.key in advanced))
    gold = tuple(family for family, its in knowledge.items() if its.gold)
    return Summary(right, missed, len(newly_known), gold)
