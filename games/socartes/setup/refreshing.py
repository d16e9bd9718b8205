"""Today's cards, or fresh families, for a game that was set earlier and is not dealt yet."""

import random
from collections import Counter
from collections.abc import Sequence

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User, Viewer
from games.decks.faces import FamilyFace
from games.decks.models import Family
from games.decks.offers import playable_families
from games.decks.words import name_key
from games.rules.entries import Json
from games.rules.families import FAMILY_COUNTS
from games.socartes.rules import Options
from games.socartes.rules.cards import FAMILIES
from games.socartes.setup.choices import (
    PICKED,
    USUAL_CHOICES,
    asks_for_tricky,
    checked_faces,
    companions_of,
    draw_families,
    setup_of,
)
from games.tables.game_app import Setup


def refreshed(setup: Setup, owners: Sequence[User], players: int) -> Setup:
    """A family that has gone, or become too small, gives way to another, or else is left out."""
    keys, size = [face.key for face in setup.families], Options.read(setup.options).family_size
    found = _playable(owners, size, Q(key__in=keys), enough=len(keys))
    spares = _spares(setup, owners, size, list(found.values())) if len(found) < len(keys) else []
    chosen = (found.get(key) or (spares.pop() if spares else None) for key in keys)
    families = [family for family in chosen if family]
    faces = checked_faces(families, size, setup.choices)
    if tuple(faces) == tuple(setup.families):
        return setup
    options = setup.options | {"families": len(faces), "companions": _companions(setup, faces)}
    if len(faces) not in FAMILY_COUNTS or len(Options.read(options).pack) < size * players:
        raise ValidationError(
            _("Too few of this game’s families are left to play. Change its options.")
        )
    choices = setup.choices | {"families": [family.pk for family in families]}
    if len(faces) < len(keys):
        choices |= {"size": PICKED, "tricky": asks_for_tricky(choices)}
    return Setup(options, choices, faces)


def redrawn(setup: Setup, owners: Sequence[User], players: int, played: Sequence[Json]) -> Setup:
    count, size = len(setup.families), Options.read(setup.options).family_size
    if len(pool := _spares(setup, owners, size, kept=())) < count:
        return setup
    last_used = Counter[int]()
    for turn, choices in enumerate(reversed(played), 1):
        last_used |= Counter(dict.fromkeys(choices.get("families", ()), 2 * turn))
    last_used.update(setup.choices.get("families", ()))  # a tie-break, should nobody have played
    pool.sort(key=lambda family: family.pk)
    families = draw_families(pool, count, size, USUAL_CHOICES | setup.choices, last_used)
    return setup_of(families, size, players, setup.choices)


def _playable(
    owners: Sequence[User], size: int, wanted: Q, enough: int | None = None
) -> dict[str, Family]:
    found: dict[str, Family] = {}
    viewers: list[Viewer] = [*owners] or [AnonymousUser()]
    for owner in viewers:
        found |= {family.key: family for family in playable_families(owner, size).filter(wanted)}
        if len(found) == enough:
            break
    return found


def _spares(
    setup: Setup, owners: Sequence[User], size: int, kept: Sequence[Family]
) -> list[Family]:
    """None for families picked by hand: they may be all that the class has learnt."""
    if setup.choices.get("size") == PICKED:
        return []
    ticked = setup.choices.get("collection", [])
    collections = ticked if isinstance(ticked, list) else [ticked]  # as older tables kept it
    offered = _playable(owners, size, Q(collection__in=collections)).values()
    by_name = {name_key(family.name): family for family in offered}
    taken = {name_key(family.name) for family in kept}
    spares = [family for name, family in by_name.items() if name not in taken]
    return random.sample(spares, len(spares))


def _companions(setup: Setup, faces: Sequence[FamilyFace]) -> list[str]:
    """The form asks for all of them or none. A program lists its own, even with no face."""
    asked = setup.options.get("companions", [])
    if setup.choices.get("companions") and asked == companions_of(setup.families):
        return companions_of(faces)
    return [card for card in asked if card[0] in FAMILIES[: len(faces)]]
