"""A page's move, from the fields that it sends to the receipt that answers it."""

import json
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Viewer
from games.rules.entries import Json
from games.tables.actions.playing import play
from games.tables.pages.rendering import active_renderer
from games.tables.refusals import Refusal, Repeated


def receipt(refusal: Refusal | None = None, version: int | None = None) -> str:
    """The answer to a move. With no refusal, it means "committed"."""
    renderer, template = active_renderer(), "tables/_receipt.jinja"
    if refusal:
        return renderer.render(template, {"refusal": refusal, "version": version})
    return renderer.cached(template, refusal=None, version=version)


def submit_move(
    table_id: str, viewer: Viewer, fields: Mapping[str, Any]
) -> tuple[str, Json | None]:
    """Plays a form that came by socket or POST. Returns its receipt, and any news of the move."""
    try:
        version, move = int(fields["version"]), json.loads(fields["move"])
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
        return receipt(Refusal(_("That move could not be read."))), None
    news = None
    try:
        news = play(table_id, viewer, version, move)
    except Repeated:
        pass  # the player got what they asked for
    except Refusal as refusal:
        return receipt(refusal, version), None
    return receipt(version=version), news
