"""Colours and emblems for families that have none, or that would look alike."""

from collections import Counter
from collections.abc import Container, Iterable

from games.decks.colours import Colour
from games.decks.pictures import is_photo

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
