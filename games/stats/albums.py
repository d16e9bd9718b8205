"""A person's album: the families that they have laid or learnt, and the gaps still to fill."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain

from django.utils.translation import get_language

from accounts.models import User, Viewer
from games.decks.faces import FamilyFace, copied_families, faces_of
from games.decks.models import Collection, Family
from games.decks.offers import by_collection, playable_families
from games.learning.knowledge import Knowledge, knowledge_seen_by

FAMILIES_A_PAGE = 24


@dataclass(frozen=True, slots=True)
class Sticker:
    family: Family | FamilyFace
    times: int  # laid; none if it was only learnt, or for a gap
    knowledge: Knowledge  # of no card, for a viewer who may not see it

    @property
    def found(self) -> bool:
        return self.times > 0 or self.knowledge.gold


@dataclass(frozen=True, slots=True)
class Chapter:
    collection: Collection | None  # None for keepsakes: families that are no longer on offer
    stickers: list[Sticker]

    @property
    def address(self) -> str:
        return str(self.collection.pk) if self.collection else "keepsakes"

    @property
    def found(self) -> int:
        return sum(sticker.found for sticker in self.stickers)

    @property
    def golds(self) -> int:
        return sum(sticker.knowledge.gold for sticker in self.stickers)

    @property
    def knowledge(self) -> Knowledge:
        return sum((sticker.knowledge for sticker in self.stickers), Knowledge())

    @property
    def complete(self) -> bool:
        return self.collection is not None and self.found == len(self.stickers)

    @property
    def in_order(self) -> list[Sticker]:
        """Those found come first: they are what one opens it to see."""
        return sorted(self.stickers, key=lambda sticker: not sticker.found)

    @property
    def preview(self) -> list[Sticker]:
        """Each keeps its place among the gaps, if all fit."""
        fits = len(self.stickers) <= FAMILIES_A_PAGE
        return self.stickers if fits else self.in_order[:FAMILIES_A_PAGE]


def chapters_of(person: User, viewer: Viewer) -> list[Chapter]:
    """The collections begun, the keepsakes, then the collections still to begin.

    Only the owner sees keepsakes: nothing says any longer who else may see those cards.
    """
    times, decks = Counter[str](), dict[str, str]()
    credits = person.credits.exclude(families=[]).order_by("finished_at", "table_id")
    for keys, deck in credits.values_list("families", "table__deck"):
        times.update(keys)
        decks |= dict.fromkeys(keys, deck)

    offered = by_collection(playable_families(viewer))
    known = knowledge_seen_by(viewer, person, chain(*offered.values()))
    chapters = [
        Chapter(collection, [Sticker(f, times[f.key], known.get(f, Knowledge())) for f in families])
        for collection, families in offered.items()
    ]
    begun = [chapter for chapter in chapters if chapter.found]
    if person != viewer:
        return begun

    on_offer = {family.key for families in offered.values() for family in families}
    keepsakes = [
        Sticker(next(f for f in copied_families(deck) if f.key == key), times[key], Knowledge())
        for key, deck in decks.items()
        if key not in on_offer
    ]
    spoken = any(collection.language == get_language() for collection in offered)
    to_begin = [
        chapter
        for collection, chapter in zip(offered, chapters, strict=True)
        if not chapter.found
        and (
            collection.language == get_language()
            or not collection.public
            or not spoken
            or chapter.knowledge.seen
        )
    ]
    return begun + ([Chapter(None, keepsakes)] if keepsakes else []) + to_begin


def with_cards(stickers: Iterable[Sticker]) -> list[Sticker]:
    listed = list(stickers)
    faces = iter(faces_of(one.family for one in listed if isinstance(one.family, Family)))
    return [
        replace(one, family=next(faces)) if isinstance(one.family, Family) else one
        for one in listed
    ]
