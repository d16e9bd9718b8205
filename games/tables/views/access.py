"""Fetching and authorising, in one place."""

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest

from games.tables.game_app import GameApp, game_apps
from games.tables.models import Table
from games.tables.offered import NotOffered, may_open


def visible_table(request: HttpRequest, table_id: str) -> Table:
    """A table that the viewer may not see gives a 404, as a missing one does."""
    if table := Table.objects.find_for(request.user, table_id):
        return table
    raise Http404


def game_app_or_404(game: str) -> GameApp:
    if game not in game_apps():
        raise Http404
    return game_apps()[game]


def offered_game_app(request: HttpRequest, game: str) -> GameApp:
    """For a game's own pages, which a closed group that is not offered it cannot open."""
    game_app = game_app_or_404(game)
    if not may_open(game, request.user):
        raise NotOffered(game_app.title)
    return game_app


def posted_number(request: HttpRequest, name: str) -> int:
    text = request.POST.get(name, "")
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise BadRequest
    return int(text)
