"""Tables that take one tap."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Viewer
from games.decks.difficulty import Level
from games.decks.offers import Fit, by_collection, for_little_ones, playable_families
from games.socartes.setup.choices import (
    EXPRESS,
    GAME_SIZES,
    LITTLE,
    LITTLE_FAMILY_SIZE,
    draw_families,
    setup_of,
)
from games.socartes.setup.draws import new_seed
from games.tables.game_app import Setup


def quick_setup(viewer: Viewer, players: int, little: bool = False) -> Setup:
    """From the first collection that makes a game."""
    groups = by_collection(playable_families(viewer))
    for collection in for_little_ones(groups) if little else groups:
        fit = Fit.of(groups[collection], most=LITTLE_FAMILY_SIZE if little else None)
        if fit.makes_a_game:
            game = LITTLE if little else EXPRESS
            choices = {"size": game, "collection": [collection.pk], "difficulty": Level.EASY}
            choices["seed"] = new_seed()
            count = min(GAME_SIZES[game][1], len(fit.families))
            families = draw_families(fit.families, count, fit.size, choices)
            return setup_of(families, fit.size, players, choices)
    raise ValidationError(
        _("No collection has enough complete families. Ask the site’s administrator.")
    )
