"""From the rules' ids to a deck's names and pictures."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from django.utils.translation import gettext as _

from games.decks.faces import CardFace, FamilyFace
from games.decks.words import name_key
from games.learning.questions import Question, question_on
from games.rules.entries import Card
from games.socartes.rules.cards import CARDS_OF, FAMILIES, Family, family_of, is_companion, is_joker

# How many letters stay legible across a family's cards, on a phone.
NAME_LETTERS_A_ROW = 180
RIDDLE_LETTERS_A_ROW = 290
CLUE_LETTERS_A_ROW = 72


@dataclass(frozen=True, slots=True)
class Face:
    """A card, with all that it takes to show it, and to tell it from the others at its table."""

    id: Card
    kind: str  # "member", "companion" or "joker"
    card: CardFace
    family: FamilyFace | None
    qualifier: str = ""  # its clue, if another card of its family has its name
    riddle: str = ""  # its clue, unless another card of its family has that clue
    with_clue: bool = False  # under its name
    name_recurs: bool = False  # in another family
    riddle_recurs: bool = False

    def __hash__(self) -> int:
        return hash((self.id, self.card.name))  # enough, and quicker than its whole family

    @property
    def colour(self) -> str:
        return self.family.colour if self.family else "joker"

    @property
    def language(self) -> str:
        return self.family.language if self.family else ""

    @property
    def question(self) -> Question:
        """While a family card is locked, it shows this one's clue or picture."""
        assert self.family
        return question_on(self.card, self.family)


class Faces:
    def __init__(self, families: Sequence[FamilyFace]) -> None:
        self.families = dict(zip(FAMILIES, families, strict=False))
        self._made = dict(_members(tuple(families)))

    def of(self, card: Card) -> Face:
        if card not in self._made:
            self._made[card] = _shared(self._special(card))
        return self._made[card]

    def _special(self, card: Card) -> Face:
        if is_joker(card):
            text = _("Take a card, unseen, from another player. Then play again.")
            return Face(card, "joker", CardFace(_("a joker"), text=text, picture="🎭"), None)
        assert is_companion(card)
        family = self.families[family_of(card)]
        # A program may ask for one that the deck lacks.
        if not (face := dict(enumerate(family.companions, 1)).get(int(card[2:]))):
            return Face(
                card, "companion", CardFace(_("a companion"), picture=family.emblem), family
            )
        names = (
            name_key(each.name)
            for other in self.families.values()
            if other is not family
            for each in (*other.cards, *other.companions)
        )
        return Face(card, "companion", face, family, name_recurs=name_key(face.name) in names)

    def of_family(self, family: str) -> tuple[Face, ...]:
        return tuple(map(self.of, CARDS_OF[family][: len(self.families[family].cards)]))


def is_wordy(faces: Sequence[Face], by_clue: bool = False, columns: int = 0) -> bool:
    """Whether these cards would be hard to read in one row on a phone."""
    columns = columns or len(faces)
    return any(
        len(face.card.name + face.card.clue * face.with_clue) * columns > NAME_LETTERS_A_ROW
        or (by_clue and len(face.riddle) * columns > RIDDLE_LETTERS_A_ROW)
        for face in faces
    )


@lru_cache(maxsize=256)
def _members(families: tuple[FamilyFace, ...]) -> dict[Card, Face]:
    """Case tells no two cards apart, since a request is also heard."""
    faces = [face for pair in zip(FAMILIES, families, strict=False) for face in _within(*pair)]
    families_by_name = defaultdict[str, set[Family]](set)
    for face in faces:
        families_by_name[name_key(face.card.name)].add(family_of(face.id))
    said = Counter((name_key(face.card.name), name_key(face.qualifier)) for face in faces)
    riddles = Counter(name_key(face.riddle) for face in faces if face.riddle)

    def at_this_table(face: Face) -> Face:
        name, qualifier = name_key(face.card.name), name_key(face.qualifier)
        namesakes = said[name, qualifier] if qualifier else len(families_by_name[name])
        riddle_recurs = riddles[name_key(face.riddle)] > 1
        return _shared(replace(face, name_recurs=namesakes > 1, riddle_recurs=riddle_recurs))

    return {face.id: at_this_table(face) for face in faces}


def _within(letter: Family, family: FamilyFace) -> Iterator[Face]:
    """A family's cards, told from one another."""
    cards = family.cards
    names = Counter(name_key(card.name) for card in cards)
    clues = Counter(name_key(card.clue) for card in cards)
    roomy = all(
        not card.picture and len(card.clue) * len(cards) <= CLUE_LETTERS_A_ROW for card in cards
    )
    for card_id, card in zip(CARDS_OF[letter], cards, strict=False):
        yield Face(
            card_id,
            "member",
            card,
            family,
            qualifier=card.clue if names[name_key(card.name)] > 1 else "",
            riddle=card.clue if clues[name_key(card.clue)] == 1 else "",
            with_clue=roomy or len(names) < len(cards),
        )


@lru_cache(maxsize=8192)
def _shared(face: Face) -> Face:
    """One object for all tables, which spares memory and makes comparing it instant."""
    return face
