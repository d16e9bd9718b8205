"""What a table keeps of a deck."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from games.decks.colours import own_emblem
from games.decks.faces import CardFace, FamilyFace, copied_families
from games.decks.models import CopiedPhoto, DeckCopy, Family

COPIES_AT_ONCE = 100

Origins = dict[str, tuple[int | None, int | None]]  # by a family's key, its collection and editor


def copy_deck(families: Sequence[FamilyFace]) -> DeckCopy:
    keys = {family.key for family in families if family.photos}
    present = Family.objects.filter(key__in=keys).select_related("collection")
    origins: Origins = {f.key: (f.collection_id, f.collection.owner_id) for f in present}
    for key in keys - origins.keys():  # deleted since an earlier copy was made of it
        origins |= _origins_in(CopiedPhoto.objects.filter(family_key=key).order_by("-pk")[:1])
    return _copy(families, origins)


def copy_without(digest: str, unwanted: Iterable[CopiedPhoto]) -> DeckCopy:
    """The same cards in the same places, less those photos."""
    gone = {(photo.family_key, photo.picture) for photo in unwanted}
    families = list(copied_families(digest))
    for place, family in enumerate(families):
        pictures = {picture for key, picture in gone if key == family.key}
        emblem = family.emblem
        if emblem in pictures:
            emblem = own_emblem([], family.colour, {each.emblem for each in families})
        cards, companions = _less(family.cards, pictures), _less(family.companions, pictures)
        families[place] = replace(family, emblem=emblem, cards=cards, companions=companions)
    return _copy(families, _origins_in(CopiedPhoto.objects.filter(copy=digest)))


def sweep_copies() -> None:
    """Deletes those that withdrawals leave behind: no game has them, nor can be dealt them."""
    photo = OuterRef("picture")
    showing = Family.objects.filter(Q(emblem=photo) | Q(cards__picture=photo))
    unused = CopiedPhoto.objects.exclude(copy__in=DeckCopy.objects.in_use())
    outdated = unused.exclude(Exists(showing.filter(key=OuterRef("family_key"))))
    digests = list(outdated.values_list("copy", flat=True).distinct()[:COPIES_AT_ONCE])
    DeckCopy.objects.filter(pk__in=digests).delete()


def _less(cards: Iterable[CardFace], pictures: set[str]) -> tuple[CardFace, ...]:
    return tuple(replace(card, picture="") if card.picture in pictures else card for card in cards)


def _origins_in(photos: QuerySet[CopiedPhoto]) -> Origins:
    rows = photos.values_list("family_key", "collection", "editor")
    return {key: (collection, editor) for key, collection, editor in rows}


def _copy(families: Sequence[FamilyFace], origins: Origins) -> DeckCopy:
    content = [asdict(family) for family in families]
    # Whose its photos are is in its name, so that a new owner's games have a copy of their own.
    whose = [origins.get(family.key) for family in families if family.photos]
    digest = hashlib.sha256(json.dumps([*content, *whose], sort_keys=True).encode()).hexdigest()
    with transaction.atomic(savepoint=False):
        copy, new = DeckCopy.objects.get_or_create(digest=digest, defaults={"families": content})
        if new:
            CopiedPhoto.objects.bulk_create(
                CopiedPhoto(
                    copy=copy,
                    picture=picture,
                    name=name,
                    family_key=family.key,
                    collection_id=origins.get(family.key, (None, None))[0],
                    editor_id=origins.get(family.key, (None, None))[1],
                )
                for family in families
                for picture, name in family.photos.items()
            )
    return copy
