"""Saving a file's deck into a collection, new or not."""

from collections.abc import Sequence

from django.db import models, transaction
from django.utils.translation import gettext as _

from games.decks.files.completing import state_of
from games.decks.files.deck import FileDeck
from games.decks.limits import DeckFileError
from games.decks.models import Card, Collection, Family, new_key
from games.decks.pictures import keep_pictures

FAMILY_FIELDS = ["name", "colour", "emblem", "themes", "position"]
CARD_FIELDS = ["key", "family", "name", "clue", "text", "picture", "companion", "position"]


class StaleImportError(DeckFileError):
    """The collection is no longer as it was when the deck was completed."""

    def __init__(self) -> None:
        super().__init__(_("The collection has changed in the meantime, so nothing was saved."))


def save_deck(deck: FileDeck, collection: Collection) -> None:
    """All or nothing. Each family of the file gets the file's cards; the others are left alone."""
    with transaction.atomic():
        if collection.pk:
            row = Collection.objects.filter(pk=collection.pk)
            for rows in (row, collection.families.all()):  # as their own pages do
                list(rows.select_for_update(no_key=True).values_list("pk"))
            if state_of(collection) != deck.state:
                raise StaleImportError
            row.update(credit=deck.credit)
        else:
            collection.credit = deck.credit
            collection.save()
        families = _save_families(deck, collection)
        _save_cards(deck, families)
        keep_pictures([f.emblem for f in families] + [card.picture or "" for card in deck.cards])


def _save_families(deck: FileDeck, collection: Collection) -> list[Family]:
    present = list(collection.families.values_list("position", flat=True))
    whole = len(present) == sum(bool(family.before) for family in deck.families)
    start = 0 if whole else max(present) + 1  # only a whole file sets the order
    families = []
    for position, given in enumerate(deck.families, start):
        family = given.before or Family(collection=collection, key=given.key or new_key())
        family.name, family.colour, family.emblem = given.name, given.colour, given.emblem
        family.themes = given.themes
        if whole or not given.before:
            family.position = position
        families.append(family)
    _save_all(Family, families, FAMILY_FIELDS)
    return families


def _save_cards(deck: FileDeck, families: Sequence[Family]) -> None:
    cards = [
        Card(
            pk=card.before.pk if card.before else None,
            key=card.before.key if card.before and not card.afresh else card.key or new_key(),
            family=family,
            name=card.name,
            clue=card.clue,
            text=card.text,
            picture=card.picture or "",
            companion=card.companion,
            position=position,
        )
        for family, given in zip(families, deck.families, strict=True)
        for position, card in enumerate(given.cards)
    ]
    Card.objects.filter(pk__in=[c.pk for family in deck.families for c in family.removes]).delete()
    _save_all(Card, cards, CARD_FIELDS)


def _save_all(model: type[models.Model], rows: Sequence[models.Model], fields: list[str]) -> None:
    # An upsert: `bulk_update` takes seconds over thousands of rows.
    model._default_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=["id"], update_fields=fields
    )
