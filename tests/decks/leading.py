"""A leader who is no editor, and their class."""

from accounts.groups.actions import create_group
from accounts.models import User
from games.decks.models import Card, Collection
from tests.accounts.groups.people import browser


def leading(name):
    """A browser, with its `person` and their `group`."""
    person = User.objects.create_user(name)
    client = browser(person)
    client.person, client.group = person, create_group(person, f"{name}’s class", closed=True)
    return client


def made_by(client, families=1, name="Verbs"):
    """Families of six, given to their group."""
    collection = Collection.objects.create(name=name, language="en", owner=client.person)
    collection.groups.add(client.group)
    for number in range(families):
        family = collection.families.create(name=f"Family {number}", colour="slate", emblem="🦁")
        Card.objects.bulk_create(Card(family=family, name=f"{number}{each}") for each in "abcdef")
    return collection
