"""Today's cards, for a game that was set earlier and is not dealt yet."""

import random
from collections.abc import Sequence

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User, Viewer
from games.decks.difficulty import Level, dressed
from games.decks.faces import FamilyFace, faces_of
from games.decks.models import Family
from games.decks.offers import playable_families
from games.decks.words import name_key
from games.rules.families import FAMILY_COUNTS
from games.socartes.rules import Options
from games.socartes.rules.cards import FAMILIES, HAND_SIZE
from games.socartes.table.forms import PICKED, companions_of
from games.tables.game_app import Setup


def refreshed(setup: Setup, owners: Sequence[User], players: int) -> Setup:
    """A family that has gone gives way to another of its collections, or else is left out."""
    keys = [face.key for face in setup.families]
    found = _playable(owners, Q(key__in=keys), enough=len(keys))
    spares = _spares(setup, owners, list(found.values())) if len(found) < len(keys) else []
    chosen = (found.get(key) or (spares.pop() if spares else None) for key in keys)
    families = [family for family in chosen if family]
    faces = dressed(faces_of(families), tricky=setup.choices.get("difficulty") == Level.TRICKY)
    if tuple(faces) == tuple(setup.families):
        return setup
    options = setup.options | {"families": len(faces), "companions": _companions(setup, faces)}
    if (
        len(faces) not in FAMILY_COUNTS
        or any(face.draft_reason for face in faces)  # edited this very moment
        or len(Options.read(options).pack) < HAND_SIZE * players
    ):
        raise ValidationError(
            _("Too few of this game’s families are left to play. Change its options.")
        )
    choices = setup.choices | {"families": [family.pk for family in families]}
    return Setup(options, choices | ({"size": PICKED} if len(faces) < len(keys) else {}), faces)


def _playable(owners: Sequence[User], wanted: Q, enough: int | None = None) -> dict[str, Family]:
    found: dict[str, Family] = {}
    viewers: list[Viewer] = [*owners] or [AnonymousUser()]
    for owner in viewers:
        found |= {family.key: family for family in playable_families(owner).filter(wanted)}
        if len(found) == enough:
            break
    return found


def _spares(setup: Setup, owners: Sequence[User], kept: Sequence[Family]) -> list[Family]:
    """None for families picked by hand: they may be all that the class has learnt."""
    if setup.choices.get("size") == PICKED:
        return []
    ticked = setup.choices.get("collection", [])
    collections = ticked if isinstance(ticked, list) else [ticked]  # as older tables kept it
    offered = _playable(owners, Q(collection__in=collections)).values()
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
