"""The list of tournaments and seasons."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.tables.offered import games_for
from games.tournaments.admission import may_organise
from games.tournaments.pages.listings import coming_for, past_for
from games.tournaments.seasons.listings import current_seasons, past_seasons


@require_safe
@never_cache
def tournaments(request: HttpRequest) -> HttpResponse:
    context = {
        "coming": coming_for(request.user),
        "past": past_for(request.user),
        "seasons": current_seasons(request.user),
        "past_seasons": past_seasons(request.user),
        "game_apps": games_for(request.user).values() if may_organise(request.user) else (),
    }
    return render(request, "tournaments/tournaments.html", context)
