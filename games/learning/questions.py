"""What is asked about a card, and the names offered with it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from django.utils.crypto import salted_hmac

from games.decks.faces import CardFace, FamilyFace
from games.decks.words import card_key, name_key
from games.learning.spelling import loosely

CHOICES = 4


@dataclass(frozen=True, slots=True)
class Question:
    """A page may show `family.name`, `clue`, `picture` and `choices`, and nothing else of it."""

    card: CardFace
    family: FamilyFace
    clue: str
    picture: str  # only when there is no clue
    right_names: tuple[str, ...]  # the card's, then those of any that the question fits as well
    choices: tuple[str, ...] = ()  # none if the answer is typed


def can_be_asked(card: CardFace) -> bool:
    return bool(card.clue or card.picture)


def question_on(card: CardFace, family: FamilyFace) -> Question:
    """By its clue, or else its picture. A clue that several share gives way to a picture."""
    by_clue = [each for each in family.cards if name_key(each.clue) == name_key(card.clue)]
    by_picture = [each for each in family.cards if each.picture == card.picture]
    if card.clue and not (card.picture and len(by_picture) < len(by_clue)):
        return Question(card, family, card.clue, "", _names([card, *by_clue]))
    return Question(card, family, "", card.picture, _names([card, *by_picture]))


def with_choices(
    question: Question, families: Sequence[FamilyFace], seed: str, held: Iterable[CardFace] = ()
) -> Question:
    """Wrong choices come from the card's family, then from `families`, and none is `held`.

    The same `seed` gives the same choices in the same order: the right one would otherwise be
    the one that survives a reload. With no wrong choice to offer, the answer is typed.
    """

    def rank(name: str, use: str = "draw") -> bytes:
        return salted_hmac("games.learning.choices", f"{use}/{seed}/{name}").digest()

    card, family = question.card, question.family
    unwanted = {*map(card_key, question.right_names), *(card_key(each.name) for each in held)}
    others = [each for other in families for each in other.cards]
    # Elsewhere, a card with this clue or picture, or this name but for its article, is right too.
    unwanted |= {card_key(each.name) for each in others if _fits(question, each)}
    right = {loosely(name, family) for name in question.right_names}
    strangers = [each for each in others if loosely(each.name, family) not in right]
    drawn = [*sorted(_names(family.cards), key=rank), *sorted(_names(strangers), key=rank)]
    wrong = {card_key(name): name for name in drawn if card_key(name) not in unwanted}
    offered = [card.name, *list(wrong.values())[: CHOICES - 1]] if wrong else []
    choices = tuple(sorted(offered, key=lambda name: rank(name, "order")))
    return replace(question, choices=choices)


def _fits(question: Question, card: CardFace) -> bool:
    if question.clue:
        return name_key(card.clue) == name_key(question.clue)
    return card.picture == question.picture


def _names(cards: Iterable[CardFace]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(card.name for card in cards))
