from django import template

from games.decks.faces import CardFace
from games.decks.models import Card
from games.decks.words import shortened

SHORT = 30  # letters

register = template.Library()


@register.filter
def in_short(card: Card | CardFace) -> str:
    """As a teacher would call it: « 7 × 8 » by its clue, but a riddle by its answer."""
    return card.clue if 0 < len(card.clue) <= SHORT else shortened(card.name, SHORT)
