"""Someone who is a day from a gold sticker, in a collection with the longest of everything."""

import json

from django.conf import settings

from accounts.actions import admit_guest
from games.decks.limits import CARD_NAME_LENGTH, CLUE_LENGTH, FAMILY_NAME_LENGTH, TEXT_LENGTH
from games.decks.models import Card
from tests.accounts.groups.people import browser
from tests.learning.logs import learn
from tests.learning.revision.revising import cards_of, sums

WORDS = " anticonstitutionnellement long" * 30


def prepare():
    """Prints their session, each clue's card, and the ids of that collection and a bare one."""
    bare, collection, person = sums(1, 3), sums(2, 3), admit_guest("Léa")
    Card.objects.filter(family__collection=bare).update(clue="")
    collection.name = WORDS[1:100]
    collection.save()
    collection.families.filter(position=1).update(name=WORDS[1:FAMILY_NAME_LENGTH])
    cards = cards_of(collection)
    for card in cards[:3]:
        card.name = (card.name + WORDS)[:CARD_NAME_LENGTH].strip()
        card.clue = (card.clue + WORDS)[:CLUE_LENGTH].strip()
        card.text, card.picture = WORDS[1:TEXT_LENGTH], "🦁🐘🦓"[card.position % 3]
        card.save()
    learn(person, cards[:3], days=1)
    learn(person, cards[3:4])
    facts = {
        "session": browser(person).cookies[settings.SESSION_COOKIE_NAME].value,
        "names": {card.position: card.name for card in cards},
        "collection": collection.pk,
        "bare": bare.pk,
    }
    print(json.dumps(facts))
