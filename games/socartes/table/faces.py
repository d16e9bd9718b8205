"""From the rules' ids to a deck's names and pictures."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _

from games.decks.faces import CardFace, FamilyFace
from games.rules.entries import Card
from games.socartes.rules.cards import CARDS_OF, FAMILIES, family_of, is_companion, is_joker


@dataclass(frozen=True, slots=True)
class Face:
    """A card, with all that it takes to show it."""

    id: Card
    kind: str  # "member", "companion" or "joker"
    card: CardFace
    family: FamilyFace | None

    def __hash__(self) -> int:
        return hash((self.id, self.card.name))  # enough, and quicker than its whole family

    @property
    def colour(self) -> str:
        return self.family.colour if self.family else "joker"


class Faces:
    def __init__(self, families: Sequence[FamilyFace]) -> None:
        self.families = dict(zip(FAMILIES, families, strict=False))
        self._made: dict[Card, Face] = {}

    def of(self, card: Card) -> Face:
        if card not in self._made:
            self._made[card] = _shared(self._make(card))
        return self._made[card]

    def _make(self, card: Card) -> Face:
        if is_joker(card):
            text = _("Take a card, unseen, from another player. Then play again.")
            return Face(card, "joker", CardFace(_("a joker"), text=text, picture="🎭"), None)
        family = self.families[family_of(card)]
        if is_companion(card):
            # A program may ask for one that the deck lacks.
            plain = CardFace(_("a companion"), picture=family.emblem)
            face = dict(enumerate(family.companions, 1)).get(int(card[2:]), plain)
            return Face(card, "companion", face, family)
        return Face(card, "member", family.cards[int(card[1:]) - 1], family)

    def of_family(self, family: str) -> tuple[Face, ...]:
        return tuple(map(self.of, CARDS_OF[family]))


@lru_cache(maxsize=8192)
def _shared(face: Face) -> Face:
    """One object for all tables, which spares memory and makes comparing it instant."""
    return face
