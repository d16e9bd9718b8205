"""A table of SoCartes, as a program asks for it."""

import random
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import User
from games.decks.actions.bundles import BUNDLES
from games.decks.difficulty import Level, dressed
from games.decks.faces import faces_of
from games.decks.models import Family
from games.decks.offers import by_collection, playable_families
from games.rules.entries import Json
from games.socartes.rules import Options
from games.socartes.table.forms import PICKED, SIZES
from games.tables.game_app import Setup

# The rules set no bound on companions, but pages show each, and bots weigh each.
MOST_COMPANIONS = 100
COMPANION_DIGITS = 3


def api_setup(host: User, asked: Json, ids: Sequence[int]) -> Setup:
    options = Options.read({"families": len(ids) or SIZES["classic"][1]} | asked)
    companions = list(options.companions)
    if len(companions) > MOST_COMPANIONS or any(len(c[2:]) > COMPANION_DIGITS for c in companions):
        message = _("A table takes at most %(most)d companions, numbered up to %(last)d.")
        blanks = {"most": MOST_COMPANIONS, "last": 10**COMPANION_DIGITS - 1}
        raise ValidationError(message, params=blanks)
    families = _listed(host, ids, options.families) if ids else _at_random(host, options.families)
    faces = dressed(faces_of(families), tricky=False)
    if any(face.draft_reason for face in faces):
        raise ValidationError(_("A family has just been changed. Try again."))
    return Setup(
        {"families": options.families, "jokers": options.jokers, "companions": companions},
        {  # as the form would have them, since the host may open it
            "size": PICKED,
            "families": [family.pk for family in families],
            "difficulty": Level.MIXED,
            "jokers": options.jokers,
            "companions": bool(companions),
            "by_clue": False,
        },
        faces,
    )


def _listed(host: User, ids: Sequence[int], count: int) -> list[Family]:
    if not len(set(ids)) == len(ids) == count:
        message = _('"families" must list %(count)d different families, as the options say.')
        raise ValidationError(message, params={"count": count})
    offered = playable_families(host).in_bulk(ids)
    if missing := [pk for pk in ids if pk not in offered]:
        message = _("No family that you can play with has the id %(id)d.")
        raise ValidationError(message, params={"id": missing[0]})
    return [offered[pk] for pk in ids]


def _at_random(host: User, count: int) -> list[Family]:
    """From as few collections as will do: the bundled ones, or others if those have gone."""
    shelves, pool = by_collection(playable_families(host)), list[Family]()
    bundled = {bundle.key for bundle in BUNDLES}
    for collection in sorted(shelves, key=lambda collection: collection.key not in bundled):
        pool += shelves[collection]
        if len(pool) >= count:
            return random.sample(pool, count)
    raise ValidationError(
        _("No collection has enough complete families. Ask the site’s administrator.")
    )
