"""Families and cards as plain values: what a file holds, and what a table keeps."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from django.db.models import prefetch_related_objects
from django.utils.translation import ngettext

from games.decks.pictures import is_photo
from games.decks.words import card_key
from games.rules.families import COLLECTION_FAMILY_SIZES

if TYPE_CHECKING:  # child processes use faces, and cannot load models
    from games.decks.models import Card, Collection, Family

CAPTION_LENGTH = 32


@dataclass(frozen=True, slots=True)
class CardFace:
    name: str
    clue: str = ""
    text: str = ""
    picture: str = ""
    key: str = ""  # its card's, so as secret as its name. Older copies have none.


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

    def caption(self, card: CardFace) -> str:
        """The clue that goes under a name with no picture: all of a family's, if all are short."""
        short = all(len(each.clue) <= CAPTION_LENGTH for each in (card, *self.cards))
        return card.clue if short else ""

    def shares_name(self, card: CardFace) -> bool:
        """Whether only its clue tells this card from another: put, put, put."""
        names = [card_key(each.name) for each in (*self.cards, *self.companions)]
        return names.count(card_key(card.name)) > 1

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


def card_face(card: "Card") -> CardFace:
    return CardFace(card.name, card.clue, card.text, card.picture, card.key)


def face_of(family: "Family") -> FamilyFace:
    faces: dict[bool, list[CardFace]] = {False: [], True: []}
    for card in family.cards.all():
        faces[card.companion].append(card_face(card))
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
