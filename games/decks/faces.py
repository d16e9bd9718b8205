"""Families and cards as plain values: what a file holds, and what a table keeps."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from django.db.models import prefetch_related_objects
from django.utils.translation import ngettext

from games.decks.pictures import is_photo
from games.decks.words import without_article
from games.rules.families import COLLECTION_FAMILY_SIZES

if TYPE_CHECKING:  # child processes use faces, and cannot load models
    from games.decks.models import Collection, Family

MONOGRAM_LENGTH = 10


@dataclass(frozen=True, slots=True)
class CardFace:
    name: str
    clue: str = ""
    text: str = ""
    picture: str = ""
    key: str = ""  # its card's, so as secret as its name. Older copies have none.

    @property
    def long(self) -> bool:
        """Whether a word needs narrower letters to fit a phone's card."""
        return any(len(word) >= 10 for word in f"{self.name} {self.clue}".split())

    @property
    def monogram(self) -> str:
        """What stands for a missing picture. A number or a sum is never cut, which would lie."""
        name = without_article(self.name)
        if len(name) <= 2 or not re.search(r"[^\W\d]{2}", name):
            return name if len(name) <= MONOGRAM_LENGTH else "#"
        if year := re.fullmatch(r"\d{1,2}\w{0,2} [^\W\d]+,? (\d{3,4})", name):  # 14 juillet 1789
            return year[1]
        if re.match(r"\W*\d", name) and len(name) <= MONOGRAM_LENGTH:  # 5 kg
            return name
        return next(filter(str.isalpha, name), "#").upper()


@dataclass(frozen=True, slots=True)
class FamilyFace:
    name: str
    colour: str
    emblem: str
    cards: tuple[CardFace, ...]
    companions: tuple[CardFace, ...] = ()
    themes: str = ""
    key: str = ""
    language: str = ""

    def __hash__(self) -> int:
        return hash(self.name)  # enough, and quicker than all its cards

    @property
    def has_words(self) -> bool:
        return any(card.clue or card.text for card in (*self.cards, *self.companions))

    @property
    def photos(self) -> dict[str, str]:
        """Each with the name of its card, or else the family's."""
        named = {card.picture: card.name for card in (*self.cards, *self.companions)}
        named.setdefault(self.emblem, self.name)
        return {picture: name for picture, name in named.items() if is_photo(picture)}

    @property
    def draft_reason(self) -> str:
        return draft_reason(len(self.cards))


def draft_reason(size: int) -> str:
    """Why a family of so many cards cannot be dealt, if it cannot."""
    least, most = COLLECTION_FAMILY_SIZES[0], COLLECTION_FAMILY_SIZES[-1]
    gap = max(least - size, size - most, 0)
    if size < least:
        reason = ngettext(
            "Draft: it lacks %(count)d card.", "Draft: it lacks %(count)d cards.", gap
        )
    else:
        reason = ngettext(
            "Draft: it has %(count)d card too many.", "Draft: it has %(count)d cards too many.", gap
        )
    return reason % {"count": gap} if gap else ""


def face_of(family: "Family") -> FamilyFace:
    faces: dict[bool, list[CardFace]] = {False: [], True: []}
    for card in family.cards.all():
        face = CardFace(card.name, card.clue, card.text, card.picture, card.key)
        faces[card.companion].append(face)
    return FamilyFace(
        family.name,
        family.colour,
        family.emblem,
        tuple(faces[False]),
        tuple(faces[True]),
        family.themes,
        family.key,
        family.collection.language,
    )


def faces_of(families: Iterable["Family"]) -> list[FamilyFace]:
    listed = list(families)
    prefetch_related_objects(listed, "cards")
    return [face_of(family) for family in listed]


def faces_in(collection: "Collection") -> list[FamilyFace]:
    """Its families, drafts included, but not those that are archived."""
    return faces_of(collection.families.filter(archived=False))


@lru_cache(maxsize=1024)
def copied_families(digest: str) -> tuple[FamilyFace, ...]:
    from games.decks.models import DeckCopy

    return tuple(_read(family) for family in DeckCopy.objects.get(pk=digest).families)


def _read(family: dict[str, Any]) -> FamilyFace:
    cards: dict[str, Any] = {
        kind: tuple(CardFace(**card) for card in family[kind]) for kind in ("cards", "companions")
    }
    return FamilyFace(**family | cards)
