"""A season's page, its projector view, its end, its diplomas and its spreadsheet."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from accounts.downloads import download_xlsx
from accounts.groups.teams import teammates_of
from accounts.limits import EXPORTS
from accounts.limits.rate_limits import spend
from accounts.models import User
from games.decks.naming import file_name_for
from games.tables.game_app import game_apps
from games.tables.pages.addresses import origin_of
from games.tables.refusals import Refusal
from games.tournaments.pages.data import Names
from games.tournaments.pages.podium import diplomas_or_404, podium_of
from games.tournaments.seasons import ending
from games.tournaments.seasons.access import own_season, visible_season
from games.tournaments.seasons.admission import games_in
from games.tournaments.seasons.data import cached_season
from games.tournaments.seasons.listings import dates_of
from games.tournaments.seasons.projector import Projector
from games.tournaments.seasons.rows import standings_table
from games.tournaments.seasons.workbook import sheets_of

NEXT_DATES_SHOWN = 2  # one for each game


def _people_here(request: HttpRequest) -> list[int]:
    """The ids of the viewer, and of those who share their device."""
    return [person.pk or 0 for person in (request.user, *teammates_of(request))]


@require_safe
@never_cache
def season(request: HttpRequest, season_id: str) -> HttpResponse:
    season = visible_season(request, season_id)
    data, dates = cached_season(season), dates_of(season, request.user)
    names, here = Names(data, request.user), _people_here(request)
    live = [date for date in dates if date.tournament.is_live]
    context = {
        "season": season,
        "runs": season.is_run_by(request.user),
        "games": games_in(season.group).values(),
        "podium": podium_of(data.winners, names),
        "prize": any(row.entrant in here for row in data.winners),
        "table": standings_table(request, data, names, here),
        "dates": dates,
        "coming": sorted(live, key=lambda date: not date.tournament.round_number)[
            :NEXT_DATES_SHOWN
        ],
        "listings": [date.listing for date in reversed(dates)],
    }
    return render(request, "tournaments/seasons/season.html", context)


@require_safe
@never_cache
@gzip_page
def wide(request: HttpRequest, season_id: str) -> HttpResponse:
    projector = Projector(visible_season(request, season_id), request.user, origin_of(request))
    if projector.stamp == request.GET.get("stamp"):
        return HttpResponse(status=204)
    return render(request, "tournaments/seasons/projector.html", projector.context())


@require_safe
@never_cache
def diplomas(request: HttpRequest, season_id: str) -> HttpResponse:
    season, viewer = visible_season(request, season_id), request.user
    data = cached_season(season)
    sheets = diplomas_or_404(
        data, Names(data, viewer), _people_here(request), season.is_run_by(viewer)
    )
    games = dict.fromkeys(evening.tournament.game for evening in data.evenings)
    titles = " · ".join(str(game_apps()[game].title) for game in games)
    about = {"event": season, "subtitle": titles, "day": season.ended_at}
    return render(request, "tournaments/diplomas.html", about | sheets)


@require_safe
@never_cache
def spreadsheet(request: HttpRequest, season_id: str) -> HttpResponse:
    season = visible_season(request, season_id)
    spend(request, EXPORTS)
    sheets = sheets_of(cached_season(season), request.user)
    return download_xlsx(sheets, file_name_for(season.name, "xlsx"))


@require_POST
def end(request: HttpRequest, season_id: str) -> HttpResponse:
    return _press(request, season_id, ending.end_season)


@require_POST
def reopen(request: HttpRequest, season_id: str) -> HttpResponse:
    return _press(request, season_id, ending.reopen_season)


def _press(
    request: HttpRequest, season_id: str, action: Callable[[str, User], None]
) -> HttpResponse:
    season, organiser = own_season(request, season_id)
    try:
        action(season.id, organiser)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(season)
