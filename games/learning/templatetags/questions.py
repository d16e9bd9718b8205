"""How a question is laid out."""

import re
from collections.abc import Sequence

from django import template

from games.decks.faces import FamilyFace
from games.decks.unnamed import unnamed_url

_WHOLE_NUMBER = re.compile(r"[0-9]+(?:\s[0-9]{3})*")
_LENGTHS = {"short": 9, "medium": 26}  # letters, at most
_LONGEST_WORD = 14  # letters, in half of a phone's width

register = template.Library()
register.filter("unnamed_url", unnamed_url)


@register.filter
def neutral_emblem(family: FamilyFace) -> str:
    """None if it is a card's picture, since it would answer that card's clue."""
    return "" if any(card.picture == family.emblem for card in family.cards) else family.emblem


@register.filter
def is_numeric(family: FamilyFace) -> bool:
    """A phone's number pad has no slash or minus sign, and only its own decimal mark."""
    return all(_WHOLE_NUMBER.fullmatch(card.name) for card in family.cards)


@register.filter
def length_class(texts: str | Sequence[str]) -> str:
    """One size for all the choices, so that none stands out."""
    texts = [texts] if isinstance(texts, str) else texts
    if any(len(word) > _LONGEST_WORD for text in texts for word in text.split()):
        return "long"
    longest = max(map(len, texts))
    return next((name for name, most in _LENGTHS.items() if longest <= most), "long")
