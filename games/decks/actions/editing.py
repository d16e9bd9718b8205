"""Changes to whole families and collections. Callers have checked whose they are."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import TypeVar

from django.db import transaction
from django.db.models import Max

from accounts.models import User
from games.decks import library
from games.decks.colours import own_emblem
from games.decks.limits import FAMILY_NAME_LENGTH
from games.decks.models import (
    COLLECTION_NAME_LENGTH,
    Card,
    Collection,
    Family,
    groups_to_give,
    new_key,
)
from games.decks.naming import free_name
from games.decks.pictures import keep_pictures, unstage_pictures
from games.decks.words import name_key

Thing = TypeVar("Thing")


@transaction.atomic
def duplicate_collection(
    original: Collection, owner: User, families: Sequence[Family]
) -> Collection:
    """The copy is private."""
    taken = {name_key(each.name) for each in (original, *owner.collections.all())}
    duplicate = Collection.objects.create(
        name=free_name(original.name, taken, COLLECTION_NAME_LENGTH),
        language=original.language,
        credit=original.credit,
        owner=owner,
    )
    copy_families(families, duplicate)
    return duplicate


@transaction.atomic
def copy_families(families: Sequence[Family], into: Collection) -> list[Family]:
    duplicates = [copy(family) for family in families]
    for duplicate in duplicates:
        duplicate.pk, duplicate.key = None, new_key()
    _append(duplicates, into)
    Family.objects.bulk_create(duplicates)
    duplicate_of = {
        family.pk: duplicate for family, duplicate in zip(families, duplicates, strict=True)
    }
    cards = list(Card.objects.filter(family__in=families))
    for card in cards:
        card.pk, card.key, card.family = None, new_key(), duplicate_of[card.family_id]
    Card.objects.bulk_create(cards)
    return duplicates


@transaction.atomic
def move_families(families: Sequence[Family], into: Collection) -> list[Family]:
    moved = [family for family in families if family.collection_id != into.pk]
    _append(moved, into)
    Family.objects.bulk_update(moved, ["collection", "name", "position"])
    return moved


def take_back(collection: Collection, owner: User) -> None:
    """From the groups that its owner does not lead."""
    collection.groups.remove(*collection.groups.exclude(pk__in=groups_to_give(owner)))


def next_position(collection: Collection) -> int:
    last: int | None = collection.families.aggregate(last=Max("position"))["last"]
    return 0 if last is None else last + 1


def _append(families: Sequence[Family], into: Collection) -> None:
    """Two families of one name would come back from an export as one."""
    taken = {name_key(family.name) for family in into.families.all()}
    for position, family in enumerate(families, next_position(into)):
        family.name = free_name(family.name, taken, FAMILY_NAME_LENGTH)
        family.collection, family.position = into, position
        taken.add(name_key(family.name))


def in_order(
    things: Iterable[Thing], order: Sequence[str], key: Callable[[Thing], object]
) -> list[Thing]:
    """`order` lists their keys. One that it lacks, added in the meantime, comes last."""
    places = {each: place for place, each in enumerate(order)}
    return sorted(things, key=lambda thing: places.get(str(key(thing)), len(order)))


def reorder_families(collection: Collection, order: Sequence[str]) -> None:
    families = in_order(collection.families.all(), order, lambda family: family.pk)
    for position, family in enumerate(families):
        family.position = position
    Family.objects.bulk_update(families, ["position"])


def settle_family(family: Family, cards: Sequence[Card], editor: User) -> None:
    """After an edit: puts its cards in that order, gives it an emblem, and keeps its photos."""
    ordered = sorted(cards, key=lambda card: card.companion)
    for position, card in enumerate(ordered):
        card.position = position
    Card.objects.bulk_update(ordered, ["position"])
    pictures = [card.picture for card in ordered]
    if not family.emblem:
        give_emblem(family, pictures)
    keep_pictures([family.emblem, *pictures])
    transaction.on_commit(lambda: unstage_pictures([family.emblem, *pictures], editor.pk))


def give_emblem(family: Family, pictures: Sequence[str]) -> None:
    """`pictures` are those of its cards."""
    wish = library.suggest_emblem(family.name, pictures, family.collection.language)
    taken = set(family.collection.families.values_list("emblem", flat=True))
    family.emblem = own_emblem([wish, *pictures], family.colour, taken)
    family.save(update_fields=["emblem"])
