"""A card's key stays with it, and is nobody else's."""

import json
from dataclasses import asdict

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.decks.actions.copies import copy_deck
from games.decks.faces import copied_families, faces_in
from games.decks.models import Card, Collection, DeckCopy
from tests.decks.helpers import imported
from tests.decks.test_admin import COLLECTIONS, FAMILIES, act, edit


def keys_of(family):
    return dict(family.cards.values_list("name", "key"))


@pytest.mark.slow
def test_cards_stored_before_keys_each_get_their_own(transactional_db, editor):
    imported(editor)
    before = list(Card.objects.values_list("pk", "name", "picture"))
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        MigrationExecutor(connection).migrate([("decks", "0003_groups")])
    finally:
        MigrationExecutor(connection).migrate(latest)
    assert list(Card.objects.values_list("pk", "name", "picture")) == before
    assert len({card.key for card in Card.objects.all()} - {""}) == len(before) > 1


def test_a_copy_carries_the_keys_and_an_older_one_opens_without(editor):
    collection = imported(editor)
    faces = faces_in(collection)
    copied = copied_families(copy_deck(faces).pk)[0]
    assert {card.name: card.key for card in copied.cards} == keys_of(collection.families.first())
    old = json.loads(json.dumps(asdict(faces[0])))
    for card in old["cards"]:
        del card["key"]
    [opened] = copied_families(DeckCopy.objects.create(digest="old", families=[old]).pk)
    assert [(card.name, card.key) for card in opened.cards] == [(c.name, "") for c in copied.cards]


def test_a_key_follows_its_card_through_an_edit_and_a_move(editor):
    family = imported(editor).families.first()
    first, before = family.cards.first(), keys_of(family)
    edit(editor, family, cards_0_name="renamed", cards_0_key="forged", order="cards-1 cards-0")
    before["renamed"] = before.pop(first.name)
    other = Collection.objects.create(name="Other", language="en", owner=editor.person)
    act(editor, FAMILIES, "transfer", family, way="move", into=other.pk)
    assert keys_of(other.families.get()) == before


def test_a_duplicate_is_another_card(editor):
    collection = imported(editor)
    family, before = collection.families.first(), set(Card.objects.values_list("pk", "key"))
    act(editor, COLLECTIONS, "duplicate", collection)
    act(editor, FAMILIES, "duplicate", family)
    assert before < set(Card.objects.values_list("pk", "key"))
    assert len({card.key for card in Card.objects.all()}) == 2 * len(before) + family.cards.count()
