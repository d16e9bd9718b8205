"""A card's key stays with it, and is nobody else's."""

import json
from dataclasses import asdict

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.decks.actions.copies import copy_deck
from games.decks.faces import copied_families, faces_in
from games.decks.models import Card, Collection, DeckCopy
from tests.decks.helpers import confirm, imported, send, text_of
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
    edit(editor, family, cards_0_name="le maïs", cards_0_key="forged", order="cards-1 cards-0")
    before["le maïs"] = before.pop(first.name)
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


SUMS = [["famille", "carte", "indice"], ["A", "24", "3 × 8"], ["A", "54", "7 × 8"]]
SUMS += [["A", "l’éléfant", "il a une trompe"], ["B", "12", "2 × 6"], ["B", "12", "3 × 4"]]
SUMS += [["B", "30", "5 × 6"]]


def by_clue():
    return dict(Card.objects.values_list("clue", "key"))


def test_the_editor_gives_a_new_key_only_to_what_becomes_another_card(editor):
    family = imported(editor, text_of(SUMS)).families.get(name="A")
    before = keys_of(family)
    page = edit(editor, family, cards_0_clue="4 × 6", cards_1_name="56", cards_2_name="l’éléphant")
    after = keys_of(family)
    assert set(after.values()) & set(before.values()) == {after["l’éléphant"]}
    assert after["l’éléphant"] == before["l’éléfant"]
    assert page.text.count("is now another card to learn") == 2


def test_cards_typed_again_in_other_places_keep_their_keys(editor):
    family = imported(editor, text_of(SUMS)).families.get(name="A")
    before = keys_of(family)
    swapped = {"cards_0_name": "54", "cards_0_clue": "7 × 8"}
    page = edit(editor, family, **swapped, cards_1_name="24", cards_1_clue="3 × 8")
    assert keys_of(family) == before
    assert "another card" not in page.text
    again = {"cards-TOTAL_FORMS": 4, "cards_3_name": "54", "cards_3_clue": "7 × 8"}
    edit(editor, family, cards_0_DELETE="on", **again)
    assert keys_of(family) == before
    assert family.cards.last().name == "54"


def test_an_import_says_which_cards_start_afresh_and_a_moved_sum_keeps_its_key(editor):
    collection, before = imported(editor, text_of(SUMS)), by_clue()
    rows = [SUMS[0], ["A", "24", "4 × 6"], ["A", "56", "7 × 8"], ["A", "l’éléphant", "sa trompe"]]
    rows += [["A", "12", "3 × 4"], ["B", "12", "2 × 6"], ["B", "30", "6 x 5"]]
    url = send(editor, text_of(rows), into=collection.pk)
    preview = editor.get(url).text
    assert preview.count("another card to learn") == 1
    assert "« 24 » is now another card to learn" in preview
    confirm(editor, url)
    was = {key: clue for clue, key in before.items()}
    assert {clue: was.get(key) for clue, key in by_clue().items()} == {
        **{"4 × 6": None, "7 × 8": None, "sa trompe": "il a une trompe"},
        **{"3 × 4": "3 × 4", "2 × 6": "2 × 6", "6 x 5": "5 × 6"},
    }


def test_namesakes_that_change_places_keep_their_own_keys(editor):
    rows = [
        SUMS[0],
        ["A", "mange", "manger avec je"],
        ["A", "mange", "manger avec il"],
        ["A", "a", "b"],
    ]
    family, before = imported(editor, text_of(rows)).families.get(), by_clue()
    edit(editor, family, cards_0_clue="manger avec il", cards_1_clue="manger avec je")
    assert by_clue() == before


def test_an_import_keeps_the_keys_that_the_same_edits_would_keep(editor):
    clues = ["sacré en 1804", "il nage", "10 × 100", "Bagdad", "un fruit", "un fruit"]
    old = ["Napoléon", "le poison", "1000", "l’Iran", "la pomme", "la poire"]
    new = ["Napoléon Ier", "le poisson", "1 000", "l’Irak", "la pomme de pin", "la poire"]

    def file(names):
        return text_of([SUMS[0], *(["A", *card] for card in zip(names, clues, strict=True))])

    collection = imported(editor, file(old))
    before = set(Card.objects.values_list("key", flat=True))
    confirm(editor, send(editor, file(new), into=collection.pk))
    renewed = Card.objects.exclude(key__in=before).values_list("name", flat=True)
    assert list(renewed) == ["l’Irak", "la pomme de pin"]
