"""The keys of a family's cards, after its page has been saved."""

from collections.abc import Sequence

from games.decks.faces import card_face
from games.decks.files.sameness import is_same_card
from games.decks.models import Card, new_key


def settle_keys(before: Sequence[Card], cards: Sequence[Card], language: str) -> list[Card]:
    """Gives a new key to each card that has become another, and returns those.

    One that was only typed again in another place finds its own key there.
    """
    free = {card.pk: card for card in before}
    strangers = []
    for card in cards:
        if (old := free.get(card.pk)) and is_same_card(card_face(old), card_face(card), language):
            del free[card.pk]
        else:
            card.key = new_key()
            strangers.append(card)
    Card.objects.bulk_update(strangers, ["key"])  # first, since two may exchange theirs
    keys = {(old.name, old.clue): old.key for old in free.values()}
    renewed = []
    for card in strangers:
        if key := keys.pop((card.name, card.clue), ""):
            Card.objects.filter(pk=card.pk).update(key=key)
            card.key = key
        elif card.pk in free:
            renewed.append(card)
    return renewed
