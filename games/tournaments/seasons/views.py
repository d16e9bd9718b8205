"""A season's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.tournaments.pages.data import Names
from games.tournaments.pages.podium import podium_of
from games.tournaments.seasons.access import visible_season
from games.tournaments.seasons.admission import games_in
from games.tournaments.seasons.data import SeasonData
from games.tournaments.seasons.listings import dates_of
from games.tournaments.seasons.rows import standings_table

NEXT_DATES_SHOWN = 2  # one for each game


@require_safe
@never_cache
def season(request: HttpRequest, season_id: str) -> HttpResponse:
    season = visible_season(request, season_id)
    data, dates = SeasonData(season), dates_of(season, request.user)
    names = Names(data, request.user)
    live = [date for date in dates if date.tournament.is_live]
    context = {
        "season": season,
        "runs": season.is_run_by(request.user),
        "games": games_in(season.group).values(),
        "podium": podium_of(data.winners, names),
        "prize": any(row.entrant == request.user.pk for row in data.winners),
        "table": standings_table(request, data, names),
        "dates": dates,
        "coming": sorted(live, key=lambda date: not date.tournament.round_number)[
            :NEXT_DATES_SHOWN
        ],
        "listings": [date.listing for date in reversed(dates)],
    }
    return render(request, "tournaments/seasons/season.html", context)
