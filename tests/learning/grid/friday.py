"""A class of thirty on a Friday, with the longest names allowed, for a tour of its grid."""

import json
from datetime import timedelta
from random import Random

from django.conf import settings
from django.utils import timezone

from accounts.groups.actions import create_group
from accounts.groups.pupils import create_pupils
from games.decks.limits import CARD_NAME_LENGTH, CLUE_LENGTH, FAMILY_NAME_LENGTH
from games.decks.models import COLLECTION_NAME_LENGTH, Card
from games.learning.models import DeckOfTheWeek
from games.learning.progress import record
from tests.accounts.groups.people import browser, registered
from tests.accounts.groups.school import FIRST_NAMES
from tests.learning.grid.classroom import times_tables
from tests.learning.logs import answer


def open_class(language):
    """Prints the teacher's session, her page, and the collections that it can show."""
    teacher = registered("durand", language=language)
    group = create_group(teacher, "CM1-CM2 de l’école Antoine-de-St-Exupéry", closed=True)
    pupils = create_pupils(group, teacher, FIRST_NAMES)
    decks = {
        "week": times_tables(range(2, 10), "Les tables de multiplication"),
        "long": times_tables([9], "W" * COLLECTION_NAME_LENGTH),
        "unused": times_tables(name="Pour la semaine prochaine"),
    }
    group.collections.add(*decks.values())
    families = list(decks["week"].families.all())[5:7]
    keys = [family.key for family in families]
    DeckOfTheWeek.objects.create(group=group, collection=decks["week"], family_keys=keys)
    long = Card.objects.filter(family__collection=decks["long"])
    work(pupils[:-3], Card.objects.filter(family__in=families) | long)
    long.update(name="W" * CARD_NAME_LENGTH, clue=("Un indice " * 20)[:CLUE_LENGTH])
    decks["long"].families.update(name="W" * FAMILY_NAME_LENGTH)
    session = browser(teacher).cookies[settings.SESSION_COOKIE_NAME].value
    facts = {"session": session, "page": f"/groups/{group.id}/learning/"}
    print(json.dumps(facts | {name: deck.pk for name, deck in decks.items()}))


def work(pupils, cards):
    """Over three days. The first pupils find it the hardest."""
    source, now = Random(1), timezone.now()
    for rank, pupil in enumerate(pupils):
        log = []
        for card in cards:
            for days in range(source.randint(0, 3)):
                wrong = source.random() < (0.5 if rank < 4 else 0.1)
                given = str(int(card.name) + source.choice([-2, -2, 1])) if wrong else None
                log.append(answer(pupil, card, given, at=now - timedelta(days=days)))
        record(pupil.pk, log)
