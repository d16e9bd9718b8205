"""Whether an answer is right."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.decks.limits import CARD_NAME_LENGTH
from games.decks.models import Card
from games.decks.words import card_key, tidy
from games.learning.questions import Question
from games.learning.spelling import loosely, squeezed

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
    given, family = _read(question, answer), question.family
    if card_key(given) in map(card_key, question.right_names):
        return Verdict(given, right=True)
    forms = {loosely(given, family), squeezed(given)}
    fitting = [n for n in question.right_names if forms & {loosely(n, family), squeezed(n)}]
    right = bool(fitting) and card_key(given) not in map(card_key, _other_names(question))
    return Verdict(given, right, respelt=right)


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
