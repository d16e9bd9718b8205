"""The colours that a family may have, and a colour and an emblem for one that has none."""

from collections import Counter
from collections.abc import Container, Iterable

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.decks.pictures import is_photo


class Colour(models.TextChoices):
    """Named, not free, so that text stays readable on each: see static/css/shared/tokens.css."""

    RED = "red", _("red")
    ORANGE = "orange", _("orange")
    YELLOW = "yellow", _("yellow")
    LIME = "lime", _("lime")
    GREEN = "green", _("green")
    TEAL = "teal", _("teal")
    SKY = "sky", _("sky")
    BLUE = "blue", _("blue")
    VIOLET = "violet", _("violet")
    PINK = "pink", _("pink")
    BROWN = "brown", _("brown")
    SLATE = "slate", _("slate")


# In this order, each is far from those just before it. Its emblem means nothing by itself.
PLAIN_EMBLEMS: dict[str, str] = {
    Colour.RED: "🔺",
    Colour.BLUE: "🔵",
    Colour.YELLOW: "⭐",
    Colour.GREEN: "🟩",
    Colour.VIOLET: "💜",
    Colour.ORANGE: "🔶",
    Colour.TEAL: "💠",
    Colour.PINK: "🌸",
    Colour.BROWN: "🟤",
    Colour.SKY: "🔷",
    Colour.LIME: "🍀",
    Colour.SLATE: "♠️",
}


def least_used_colour(used: Counter[str]) -> str:
    return str(min(PLAIN_EMBLEMS, key=lambda colour: used[colour]))


def own_emblem(wishes: Iterable[str], colour: str, taken: Container[str]) -> str:
    """The first wish that no other family has, or else a plain shape.

    Never a photo: an emblem is on every card of its family, so that takes a person's choice.
    """
    drawn = (wish for wish in wishes if not is_photo(wish))
    options = (*drawn, PLAIN_EMBLEMS[colour], *PLAIN_EMBLEMS.values())
    return next((each for each in options if each and each not in taken), PLAIN_EMBLEMS[colour])
