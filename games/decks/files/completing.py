"""What a file leaves unsaid: kept from the collection that it updates, or else chosen."""

import hashlib
from collections import Counter
from collections.abc import Mapping

from games.decks import library
from games.decks.colours import least_used_colour, own_emblem
from games.decks.faces import card_face
from games.decks.files.deck import FileCard, FileDeck, FileFamily
from games.decks.files.headers import Column
from games.decks.files.matching import match
from games.decks.files.sameness import is_same_card
from games.decks.limits import MAX_CARDS
from games.decks.models import Card, Collection, Family


def complete(
    deck: FileDeck,
    collection: Collection,
    erase: bool = False,
    said: Mapping[str, str] | None = None,
) -> FileDeck:
    """With `erase`, an empty cell empties its field. `said` is as `match` takes it."""
    deck.state = state_of(collection)  # first, so that a change made from now on is noticed
    present: list[Family] = []
    if collection.pk:
        collection.refresh_from_db(fields=["credit"])
        present = list(collection.families.prefetch_related("cards"))
    said = said or {}
    match(deck, present, collection.language, said)
    deck.credit = deck.credit or collection.credit
    taken = {card.before.pk for card in deck.cards if card.before}
    for family in deck.families:
        _keep_cards(deck, family, taken, erase)
        if old := family.before:
            family.colour, family.emblem = family.colour or old.colour, family.emblem or old.emblem
            family.themes = family.themes or old.themes
        _illustrate(family, collection.language)
        for card in family.cards:
            if was := card.before:
                said_so = card.open_to_doubt and said.get(card.place) == was.key
                same = is_same_card(card_face(was), card.face, collection.language, said_so)
                card.afresh = not same
    updated = {family.before for family in deck.families}
    others: list[Family | FileFamily] = [f for f in present if f not in updated]
    colours = Counter(family.colour for family in (*others, *deck.families))
    emblems = {family.emblem for family in (*others, *deck.families)}
    for family in deck.families:
        if not family.colour:
            family.colour = least_used_colour(colours)
            colours[family.colour] += 1
        if not family.emblem:
            pictures = [card.picture or "" for card in family.cards]
            emblem = library.suggest_emblem(family.name, pictures, collection.language)
            family.emblem = own_emblem([emblem, *pictures], family.colour, emblems)
            emblems.add(family.emblem)
    return deck


def state_of(collection: Collection) -> str:
    """A digest of all that an import may change."""
    if not collection.pk:
        return ""
    rows = [
        Collection.objects.filter(pk=collection.pk).values_list("pk", "credit"),
        Family.objects.filter(collection=collection).values_list(),
        Card.objects.filter(family__collection=collection).values_list(),
    ]
    return hashlib.sha256(ascii([list(each) for each in rows]).encode()).hexdigest()


def _keep_cards(deck: FileDeck, family: FileFamily, taken: set[int], erase: bool) -> None:
    def kept(column: Column) -> bool:
        """Counts something that the file leaves empty, and says whether it stays."""
        deck.erasable += column in deck.columns
        return not (erase and column in deck.columns)

    for card in family.cards:
        if old := card.before:
            card.picture = old.picture if card.picture is None else card.picture
            if old.clue and not card.clue and kept(Column.CLUE):
                card.clue = old.clue
            if old.text and not card.text and kept(Column.TEXT):
                card.text = old.text
    lists_companions = any(card.companion for card in family.cards)
    for old in (card for card in family.unnamed if card.pk not in taken):
        if old.companion and not lists_companions and kept(Column.TYPE):
            face = (old.name, old.clue, old.text, True, old.picture)
            place = f"{family.place}.{MAX_CARDS + family.unnamed.index(old)}"
            family.cards.append(FileCard(family.row, *face, before=old, place=place))
        else:
            family.removes.append(old)


def _illustrate(family: FileFamily, language: str) -> None:
    if all(card.picture is not None for card in family.cards):
        return
    taken = {card.picture for card in family.cards}
    pictures = library.suggest(family.name, [card.name for card in family.cards], language)
    if not any(pictures):
        pictures = library.suggest_by_clues(family.name, [c.clue for c in family.cards], language)
    for card, picture in zip(family.cards, pictures, strict=True):
        if card.picture is None and picture and picture not in taken:
            card.picture, card.suggested = picture, True
