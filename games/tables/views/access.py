"""Fetching and authorising, in one place."""

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest

from games.tables.game_app import GameApp, game_apps
from games.tables.models import Table


def visible_table(request: HttpRequest, table_id: str) -> Table:
    """A table that the viewer may not see gives a 404, as a missing one does."""
    if table := Table.objects.find_for(request.user, table_id):
        return table
    raise Http404


def game_app_or_404(game: str) -> GameApp:
    if game not in game_apps():
        raise Http404
    return game_apps()[game]


def posted_number(request: HttpRequest, name: str) -> int:
    text = request.POST.get(name, "")
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise BadRequest
    return int(text)
