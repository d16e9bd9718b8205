"""A teacher's lesson, and setting it."""

import re

from games.decks.models import Card, Collection


def lesson(owner, families=5, name="Times tables", clues=True):
    """Private, and given to no group. Its families have four cards."""
    collection = Collection.objects.create(name=name, language="en", owner=owner)
    for a in range(2, 2 + families):
        family = collection.families.create(name=f"Table of {a}", colour="slate", emblem="🦁")
        Card.objects.bulk_create(
            Card(family=family, name=str(a * b), clue=f"{a} × {b}" if clues else "")
            for b in (11, 13, 17, 19)
        )
    return collection


def address(group):
    return f"/groups/{group.id}/week/"


def version_shown(client, group):
    found = re.search(r'name="replacing" value="(.*?)"', client.get(address(group)).text)
    return found[1] if found else ""


def choose(client, collection, group=None, **answers):
    """From a page that is up to date, unless `replacing` says otherwise."""
    group = group or client.group
    usual = {"collection": collection.pk, "asking": "pick"}
    usual["replacing"] = version_shown(client, group)
    return client.post(address(group), usual | answers, follow=True)


def keys(collection, *places):
    families = list(collection.families.all())
    return [families[place].key for place in places]
