"""Fetching and authorising, in one place."""

from django.http import Http404, HttpRequest

from games.tables.game_app import Box, boxes
from games.tables.models import Table


def visible_table(request: HttpRequest, table_id: str) -> Table:
    """Someone else's private table is as good as missing."""
    if table := Table.objects.find_for(request.user, table_id):
        return table
    raise Http404


def box_or_404(game: str) -> Box:
    if game not in boxes():
        raise Http404
    return boxes()[game]
