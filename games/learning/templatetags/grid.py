from django import template

from games.decks.faces import CardFace
from games.decks.models import Card
from games.decks.words import shortened

SHORT = 30  # letters

register = template.Library()


@register.filter
def in_short(card: Card | CardFace) -> str:
    """As a teacher would call it: « 7 × 8 » by its clue, but a riddle or a word by its name."""
    is_sum = len(card.clue) <= SHORT and any(map(str.isdigit, card.clue))
    return card.clue if is_sum else shortened(card.name, SHORT)
