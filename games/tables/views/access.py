"""Fetching and authorising, in one place."""

from django.http import Http404, HttpRequest

from games.tables.game_app import GameApp, game_apps
from games.tables.models import Table


def visible_table(request: HttpRequest, table_id: str) -> Table:
    """Someone else's private table is as good as missing."""
    if table := Table.objects.find_for(request.user, table_id):
        return table
    raise Http404


def game_app_or_404(game: str) -> GameApp:
    if game not in game_apps():
        raise Http404
    return game_apps()[game]
