import time
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.access import on_shared_device, polled
from accounts.groups.actions import CODE_LENGTH as GROUP_CODE_LENGTH
from accounts.models import Group, Reach
from games.site.health import VITAL, what_is_down
from games.site.lobby import OwnLists, banners_at_home, home_lobby, index_since, stamp_of
from games.tables.live.overviews import lately
from games.tables.models import Table
from games.tables.offered import NotOffered, games_without, may_open
from games.tables.pages.lobby import turns_of
from games.tables.views.access import game_app_or_404
from games.tournaments.models import CODE_LENGTH as TOURNAMENT_CODE_LENGTH
from games.tournaments.models import Tournament

GROUPS_AT_HOME = 3
JOIN_VIEWS = {GROUP_CODE_LENGTH: "join_group", TOURNAMENT_CODE_LENGTH: "join_tournament"}


@require_safe
@never_cache
@gzip_page
def home(request: HttpRequest) -> HttpResponse:
    # The index first, so that the page's stamp is no newer than its lists.
    reach, index = Reach.of(request.user), index_since(time.monotonic())
    stamp, own = stamp_of(request.user, reach, index), OwnLists.of(request.user)
    banners = banners_at_home(request.user, reach, index)
    page = home_lobby(request.user, reach, index, own, banners, stamp)
    up_next, *lists = page.parts
    context = {
        "game_apps": games_without(reach.hidden_games).values(),
        "groups": Group.objects.filter(pk__in=reach.groups).reverse()[:GROUPS_AT_HOME],
        "up_next": up_next.render(),
        "lobby": replace(page, parts=lists).render(),
    }
    return render(request, "site/home.html", context)


@polled
def lobby(request: HttpRequest) -> HttpResponse:
    """What a home page with no socket polls."""
    reach, index = Reach.of(request.user), index_since(lately())
    if (stamp := stamp_of(request.user, reach, index)) == request.GET.get("stamp"):
        return HttpResponse(status=204)
    own, banners = OwnLists.of(request.user), banners_at_home(request.user, reach, index)
    return HttpResponse(home_lobby(request.user, reach, index, own, banners, stamp).render())


@require_safe
@never_cache
def next_game(request: HttpRequest, table_id: str) -> HttpResponse:
    """What an unhurried table's page offers while it waits for someone else."""
    game = next(iter(turns_of(request.user, most=1, but=table_id)), None)
    context = {"game": game, "viewer": request.user, "own_device": not on_shared_device(request)}
    return HttpResponse(render_to_string("site/lobby/_next_game.html", context))


def enter_code(request: HttpRequest) -> HttpResponse:
    """One field takes a table's code, a tournament's or a group's, which differ in length."""
    typed = request.GET.get("code", "")[:40]
    if code := "".join(letter for letter in typed if letter.isascii() and letter.isalnum()):
        return redirect(JOIN_VIEWS.get(len(code), "join"), code.upper())
    return render(request, "tables/joining/code.html")


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    """They follow the options of the table or tournament that the reader came from."""
    game_app = game_app_or_404(game)
    table, tournament = request.GET.get("table", ""), request.GET.get("tournament", "")
    context = {"game_app": game_app, **game_app.rules_context(request.GET)}
    if table.isalnum():
        tables = Table.objects.visible_to(request.user)
        context["came_from"] = context["table"] = tables.filter(pk=table).first()
    elif tournament.isalnum():
        tournaments = Tournament.objects.visible_to(request.user)
        context["came_from"] = tournaments.filter(pk=tournament).first()
    # Whoever is still at a game that their group no longer plays can read its rules.
    context["withheld"] = withheld = not may_open(game, request.user)
    came_from = context.get("came_from")
    if withheld and getattr(came_from, "game", "") != game:
        raise NotOffered(game_app.title)
    return render(request, f"{game_app.folder}/rules.html", context)


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """Names what is down. Only what stops games makes it fail, or anything with `?all`."""
    down = what_is_down()
    failing = bool(down) if "all" in request.GET else not VITAL.isdisjoint(down)
    lines = down if failing else ["ok", *down]
    return HttpResponse("\n".join(lines) + "\n", "text/plain", status=503 if failing else 200)
