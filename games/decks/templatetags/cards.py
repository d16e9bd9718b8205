"""A card's front, with its words fitted."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from games.decks.faces import CardFace, FamilyFace
from games.decks.lettering import Fraction, pieces, room
from games.decks.templatetags.pictures import picture
from games.decks.words import capitalised

SHORT_NAME = 9  # letters: under a picture, it fits any card as it is
WORDY_NAME = 30
WORDY_CLUES = 72  # letters, shared between the cards of a line
LONG_WORD = re.compile(r"[^ -]{11}")

register = template.Library()
register.filter(capitalised)


@register.filter
def written(text: str) -> str:
    """A name or a clue, with its fractions stacked. It is still read out as « 3/4 »."""
    parts = pieces(text)
    if not any(isinstance(part, Fraction) for part in parts):
        return escape(text)
    html = (_stacked(part) if isinstance(part, Fraction) else escape(part) for part in parts)
    return format_html("<span>{}</span>", SafeString("".join(html)))  # one item in a grid


def _stacked(fraction: Fraction) -> str:
    whole, *terms = fraction
    html = format_html(
        '<span class="fraction"><span>{}</span><span>/</span><span>{}</span></span>', *terms
    )
    return format_html('<span class="mixed">{} {}</span>', whole, html) if whole else html


@register.simple_tag
def front(card: CardFace, with_clue: bool = False) -> str:
    """What goes in a `.card`: a picture above a name, or else the name as the face."""
    image = picture(card.picture)
    clue = card.clue if with_clue else ""
    classes = "card-name" + ("" if image else " bare") + (" clued" if clue else "")
    plain = image and not clue and len(card.name) <= SHORT_NAME
    name = _set(card.name, classes, fitted=not plain)
    return SafeString(image + name + (_set(clue, "card-clue") if clue else ""))


@register.filter
def shows_clue(card: CardFace, family: FamilyFace) -> bool:
    """Away from a table: where there is room for it, or nothing else tells two cards apart."""
    return bool(family.caption(card) and not card.picture) or family.shares_name(card)


@register.filter
def row_class(cards: Sequence[CardFace]) -> str:
    """For a family’s `.row`: one line, two even ones, or lines of three for long words."""
    columns = len(cards) if len(cards) <= 6 else math.ceil(len(cards) / 2)
    columns = min(max(columns, 3), 6)
    return f"columns-{3 if any(_is_wordy(card, columns) for card in cards) else columns}"


def _is_wordy(card: CardFace, columns: int) -> bool:
    long_clue = not card.picture and len(card.clue) * columns > WORDY_CLUES
    return long_clue or len(card.name) > WORDY_NAME or bool(LONG_WORD.search(card.name))


@register.simple_tag
def riddle(card: CardFace) -> str:
    """What goes in a `.card` that shows only its clue."""
    return _set(card.clue, "card-riddle")


@lru_cache(maxsize=4096)
def _set(text: str, classes: str, fitted: bool = True) -> str:
    text = capitalised(text)
    if fitted:
        classes += " w{} h{} s{}".format(*room(text))
    return format_html('<span class="{}">{}</span>', classes, written(text))
