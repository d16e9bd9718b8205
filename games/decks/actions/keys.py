"""The keys of a family's cards, after its page has been saved."""

from collections.abc import Sequence

from games.decks.faces import card_face
from games.decks.files.sameness import is_same_card
from games.decks.models import Card, Family, new_key


def settle_keys(family: Family, before: Sequence[Card]) -> list[Card]:
    """Gives a new key to each card that has become another, and returns those.

    One that was only typed again in another place finds its own key there.
    """
    cards, free = list(Card.objects.filter(family=family)), {old.key: old for old in before}
    language, keys = family.collection.language, dict[Card, str]()

    def retyped(old: Card, card: Card) -> bool:
        return (old.name, old.clue) == (card.name, card.clue)

    def untouched(old: Card, card: Card) -> bool:
        return old == card and retyped(old, card)

    def edited(old: Card, card: Card) -> bool:
        return old == card and is_same_card(card_face(old), card_face(card), language)

    for fits in (untouched, retyped, edited):
        for card in (card for card in cards if card not in keys):
            if old := next((old for old in free.values() if fits(old, card)), None):
                keys[card] = free.pop(old.key).key
    renewed = [card for card in cards if card not in keys and card.key in free]
    changed = [card for card in cards if keys.get(card) != card.key]
    for wanted in ({}, keys):  # new keys first, since two cards may exchange theirs
        for card in changed:
            card.key = wanted.get(card) or new_key()
        Card.objects.bulk_update(changed, ["key"])
    return renewed
