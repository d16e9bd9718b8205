"""Whether an answer is right."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.decks.faces import FamilyFace
from games.decks.limits import CARD_NAME_LENGTH
from games.decks.models import Card
from games.decks.words import tidy
from games.learning.questions import Question
from games.learning.spelling import distance, without_given_subject

ANSWER_LENGTH = 2 * CARD_NAME_LENGTH
_TAG = re.compile(r"<[a-z/!][^<>]*>", re.I)


class UnreadableError(ValueError):
    """It is no answer, so it is neither right nor wrong. Its message is for whoever gave it."""


class Verdict(NamedTuple):
    given: str  # tidied, as the log keeps it
    right: bool
    respelt: bool = False  # right, but the card spells it otherwise


DONT_KNOW = Verdict("", right=False)


def judge(question: Question, answer: object) -> Verdict:
    """Of an answer as it was sent, picked or typed. Raises `UnreadableError`."""
    given = _read(question, answer)
    if _least_distance(given, question.right_names, question.family) == 0:
        return Verdict(given, right=True)
    short = (without_given_subject(name, question.clue) for name in question.right_names)
    own = _least_distance(given, [*question.right_names, *short], question.family)
    if own is None:
        return Verdict(given, right=False)
    # « Où » is not forgiven for « ou » if it is closer to another card's name.
    other = _least_distance(given, _other_names(question), question.family)
    right = other is None or max(own, 1) <= other
    return Verdict(given, right, respelt=right)


def _least_distance(given: str, names: Iterable[str], family: FamilyFace) -> int | None:
    distances = (distance(given, name, family) for name in names)
    return min((each for each in distances if each is not None), default=None)


def _read(question: Question, answer: object) -> str:
    if isinstance(answer, str) and len(answer) > ANSWER_LENGTH:
        message = _("That answer is too long. Give only the card’s name.")
    elif not isinstance(answer, str) or not (given := tidy(answer)):
        message = _("Give an answer first.")
    elif _TAG.search(given) and not any("<" in card.name for card in question.family.cards):
        message = _("Give only the card’s name, with no < or >.")
    else:
        return given
    raise UnreadableError(message)


def _other_names(question: Question) -> Iterator[str]:
    """The whole collection's, since a table plays with only some of its cards."""
    yield from (card.name for card in question.family.cards)
    cards = Card.objects.filter(family__collection__families__key=question.family.key)
    yield from cards.exclude(key=question.card.key).values_list("name", flat=True)
