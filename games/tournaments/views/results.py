"""A tournament's full standings, its rounds, its log, its diplomas and its spreadsheet."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.downloads import download_xlsx
from accounts.limits import EXPORTS
from accounts.limits.rate_limits import spend
from games.decks.naming import file_name_for
from games.tables.game_app import game_apps
from games.tournaments.pages.data import Names, TournamentData, cached_data
from games.tournaments.pages.podium import diplomas_or_404
from games.tournaments.pages.rows import Progress, draws_after, row_of, steps_of
from games.tournaments.pages.wording import round_name, whole_log
from games.tournaments.pages.workbook import sheets_of
from games.tournaments.standings import PlayedRound
from games.tournaments.views.access import visible_tournament

A_PAGE = 50


def _read(request: HttpRequest, tournament_id: str) -> tuple[TournamentData, Names]:
    data = cached_data(visible_tournament(request, tournament_id))
    return data, Names(data, request.user)


def _render(
    request: HttpRequest, page: str, data: TournamentData, **context: object
) -> HttpResponse:
    usual = {
        "tournament": data.tournament,
        "game_app": game_apps()[data.tournament.game],
        "rounds": round_links(data),
        "mine": data.entry_of.get(request.user.pk or 0),
    }
    return render(request, f"tournaments/{page}.html", usual | context)


def round_links(data: TournamentData) -> list[tuple[int, str]]:
    rounds = enumerate(data.rounds, 1)
    return [(n, round_name(n, played.final)) for n, played in rounds]


def played_round(data: TournamentData, number: int) -> PlayedRound:
    if not 1 <= number <= len(data.rounds):
        raise Http404
    return data.rounds[number - 1]


@require_safe
@never_cache
def standings(request: HttpRequest, tournament_id: str) -> HttpResponse:
    data, names = _read(request, tournament_id)
    listed = Paginator(data.standings, A_PAGE).get_page(request.GET.get("page"))
    rows = [(row_of(row, data, names), steps_of(row, data, names)) for row in listed]
    kept = data.keeps_announced_places
    return _render(request, "standings", data, listed=listed, rows=rows, as_announced=kept)


@require_safe
@never_cache
def one_round(request: HttpRequest, tournament_id: str, round: int) -> HttpResponse:
    data, names = _read(request, tournament_id)
    played, progress = played_round(data, round), Progress(data, round)
    listed = Paginator(range(1, len(played.tables) + 1), A_PAGE).get_page(request.GET.get("page"))
    return _render(
        request,
        "round",
        data,
        round=round,
        final=played.final,
        listed=listed,
        boards=[progress.board(number, names) for number in listed],
        draws=draws_after(round, data, names),
        bye=played.bye and names(played.bye),
        runs=data.tournament.is_run_by(request.user),
        may_watch=data.may_watch(request.user),
    )


@require_safe
@never_cache
def log(request: HttpRequest, tournament_id: str) -> HttpResponse:
    data, names = _read(request, tournament_id)
    return _render(request, "log", data, lines=whole_log(data.tournament, names))


@require_safe
@never_cache
def diplomas(request: HttpRequest, tournament_id: str) -> HttpResponse:
    data, names = _read(request, tournament_id)
    tournament, own = data.tournament, data.entry_of.get(request.user.pk or 0)
    sheets = diplomas_or_404(data, names, {own}, tournament.is_run_by(request.user))
    about = {"subtitle": game_apps()[tournament.game].title, "day": tournament.starts_at}
    return render(request, "tournaments/diplomas.html", {"event": tournament, **about, **sheets})


@require_safe
@never_cache
def spreadsheet(request: HttpRequest, tournament_id: str) -> HttpResponse:
    data, names = _read(request, tournament_id)
    spend(request, EXPORTS)
    return download_xlsx(sheets_of(data, names), file_name_for(data.tournament.name, "xlsx"))
