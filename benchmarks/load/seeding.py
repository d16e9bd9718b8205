"""Writes straight into a site's database: seeding.py COUNT, or seeding.py past.

The first deals tables as their form would, and prints their ids, with their players' sessions and
tokens. The second gives the site the 100,000 finished games of the stats' benchmark.
"""

import json
import sys
import time
from random import Random

import django

import config  # noqa: F401
from benchmarks import stats

NAMES = ["Léa", "Sam", "Zoé", "Tom", "Inès", "Noé", "Jade", "Malo", "Lina", "Adam", "Rose", "Élie"]


def deal(count: int) -> list[dict[str, object]]:
    from django.db import transaction
    from django.test import Client

    from accounts.actions import admit_guest
    from accounts.tokens.actions import make_token
    from games.decks.models import Collection
    from games.socartes.setup.forms import SoCartesForm
    from games.tables.actions import seating

    collections = list(Collection.objects.filter(language="fr").values_list("pk", flat=True))
    source, tables = Random(), []
    for _ in range(count):
        answers = {"size": "classic", "collection": collections, "jokers": 2}
        with transaction.atomic():
            # No two tables have the same names or the same deck, so they share little rendering.
            names = (f"{name} {source.randrange(1000)}" for name in source.sample(NAMES, 4))
            people = [admit_guest(name) for name in names]
            form = SoCartesForm(answers | {"companions": True}, people[0], {})
            assert form.is_valid(), form.errors
            table = seating.set_table(people[0], "socartes", seating.Terms(form.setup(4), 4))
            players = []
            for person in people:
                seating.join(table.id, person)
                seating.say_ready(table.id, person, terms=0)
                (browser := Client()).force_login(person)
                players.append([browser.session.session_key, make_token(person)])
        tables.append({"id": table.id, "players": players})
        time.sleep(0.02)  # or the server, which also writes, would never get SQLite's lock
    return tables


if __name__ == "__main__":
    django.setup()
    if sys.argv[1] == "past":
        stats.build()
        stats.count_everything()
    else:
        print(json.dumps(deal(int(sys.argv[1]))))
