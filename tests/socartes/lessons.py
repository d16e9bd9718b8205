"""Collections whose families have any sizes."""

from string import ascii_uppercase

from games.decks.models import Card, Collection
from games.tables.game_app import Setup


def lesson(*sizes, names=(), **fields):
    """Its cards are named A1, A2… and its families are all red."""
    usual = {"name": "A lesson", "language": "en", "public": True}
    collection = Collection.objects.create(**usual | fields)
    for place, (letter, size) in enumerate(zip(ascii_uppercase, sizes, strict=False)):
        name = names[place] if names else f"Family {letter}"
        family = collection.families.create(name=name, colour="red", emblem="⭐", position=place)
        Card.objects.bulk_create(
            Card(family=family, name=f"{letter}{n}", position=n) for n in range(1, size + 1)
        )
    return collection


def cards_at(table):
    """Their names, by family."""
    return [[card.name for card in family.cards] for family in Setup.of(table).families]
