"""Fetching and authorising, in one place."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.tables.box import Box, boxes
from games.tables.models import Table


def visible_table(request: HttpRequest, table_id: str) -> Table:
    """Someone else's private table is as good as missing."""
    return get_object_or_404(Table.objects.visible_to(request.user), pk=table_id)


def box_or_404(game: str) -> Box:
    if game not in boxes():
        raise Http404
    return boxes()[game]
