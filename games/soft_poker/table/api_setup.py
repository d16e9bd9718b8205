"""A table of Soft poker, as a program asks for it."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import User
from games.rules.entries import Json
from games.soft_poker.table.forms import setup_with
from games.tables.game_app import Setup


def setup_for(host: User, options: Json, ids: Sequence[int]) -> Setup:
    if ids:
        raise ValidationError(_("This game is played with no families."))
    return setup_with(options.get("final_card", "down"))
