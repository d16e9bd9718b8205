"""A season's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.tournaments.seasons.access import visible_season


@require_safe
@never_cache
def season(request: HttpRequest, season_id: str) -> HttpResponse:
    context = {"season": visible_season(request, season_id)}
    return render(request, "tournaments/seasons/season.html", context)
