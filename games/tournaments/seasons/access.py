"""Fetching and authorising a season, in one place."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.models import User
from games.tournaments.models import Season


def visible_season(request: HttpRequest, season_id: str) -> Season:
    """A season that the viewer may not see gives a 404, as a missing one does."""
    visible = Season.objects.visible_to(request.user).select_related("group")
    return get_object_or_404(visible, pk=season_id)


def own_season(request: HttpRequest, season_id: str) -> tuple[Season, User]:
    season = visible_season(request, season_id)
    if not (request.user.is_authenticated and season.is_run_by(request.user)):
        raise PermissionDenied
    return season, request.user
