"""A table of SoCartes, as a program asks for it."""

import random
from collections.abc import Sequence
from dataclasses import asdict

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import User
from games.decks.actions.bundles import BUNDLES
from games.decks.models import Family
from games.decks.offers import Fit, by_collection, playable_families
from games.rules.entries import Json
from games.socartes.rules import Options
from games.socartes.setup.choices import CLASSIC, GAME_SIZES, PICKED, USUAL_CHOICES, checked_faces
from games.socartes.setup.draws import new_seed
from games.tables.game_app import Setup

# The rules set no bound on companions, but pages show each, and bots weigh each.
MOST_COMPANIONS = 100
COMPANION_DIGITS = 3


def api_setup(host: User, asked: Json, ids: Sequence[int]) -> Setup:
    options = Options.read({"families": len(ids) or GAME_SIZES[CLASSIC][1]} | asked)
    companions = list(options.companions)
    if len(companions) > MOST_COMPANIONS or any(len(c[2:]) > COMPANION_DIGITS for c in companions):
        message = _("A table takes at most %(most)d companions, numbered up to %(last)d.")
        blanks = {"most": MOST_COMPANIONS, "last": 10**COMPANION_DIGITS - 1}
        raise ValidationError(message, params=blanks)
    count, size = options.families, options.family_size
    families = _listed(host, ids, count, size) if ids else _at_random(host, count, size)
    choices = USUAL_CHOICES | {  # as the form would have them, since the host may open it
        "size": PICKED,
        "families": [family.pk for family in families],
        "family_size": size,
        "jokers": options.jokers,
        "companions": bool(companions),
        "seed": new_seed(),
    }
    return Setup(
        asdict(options) | {"companions": companions},
        choices,
        checked_faces(families, size, choices),
    )


def _listed(host: User, ids: Sequence[int], count: int, size: int) -> list[Family]:
    if not len(set(ids)) == len(ids) == count:
        message = _('"families" must list %(count)d different families, as the options say.')
        raise ValidationError(message, params={"count": count})
    offered = playable_families(host).in_bulk(ids)
    if missing := [pk for pk in ids if pk not in offered]:
        message = _("No family that you can play with has the id %(id)d.")
        raise ValidationError(message, params={"id": missing[0]})
    if small := Fit.of([offered[pk] for pk in ids], size).left_out:
        message = _('The family with the id %(id)d has fewer cards than "family_size", %(size)d.')
        raise ValidationError(message, params={"id": small[0].pk, "size": size})
    return [offered[pk] for pk in ids]


def _at_random(host: User, count: int, size: int) -> list[Family]:
    """From as few collections as will do: the bundled ones, or others if those have gone."""
    shelves, pool = by_collection(playable_families(host, size)), list[Family]()
    bundled = {bundle.key for bundle in BUNDLES}
    for collection in sorted(shelves, key=lambda collection: collection.key not in bundled):
        pool += shelves[collection]
        if len(pool) >= count:
            return random.sample(pool, count)
    raise ValidationError(
        _("No collection has enough complete families. Ask the site’s administrator.")
    )
