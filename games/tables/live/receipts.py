"""A page's move, from the fields that it sends to the receipt that answers it."""

import json
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Viewer
from games.rules.entries import Json
from games.tables.actions.playing import play_for_news
from games.tables.pages.rendering import active_renderer
from games.tables.refusals import Refusal, Repeated


def receipt(refusal: Refusal | None = None, version: int | None = None) -> str:
    if refusal:
        return active_renderer().render(
            "tables/_receipt.jinja", {"refusal": refusal, "version": version}
        )
    return active_renderer().cached("tables/_receipt.jinja", refusal=None, version=version)


def submit_move(table_id: str, viewer: Viewer, fields: Mapping[str, Any]) -> str:
    """The same form comes over the socket or by POST. An empty receipt means "committed"."""
    return receipt_and_news(table_id, viewer, fields)[0]


def receipt_and_news(
    table_id: str, viewer: Viewer, fields: Mapping[str, Any]
) -> tuple[str, Json | None]:
    try:
        version, move = int(fields["version"]), json.loads(fields["move"])
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
        return receipt(Refusal(_("That move could not be read."))), None
    news = None
    try:
        news = play_for_news(table_id, viewer, version, move)
    except Repeated:
        pass  # the player got what they asked for
    except Refusal as refusal:
        return receipt(refusal, version), None
    return receipt(version=version), news
