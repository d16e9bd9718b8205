"""The stats' pages. A bad query parameter is ignored, but an unknown person or album is a 404."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.groups.class_lists import mark_namesakes
from accounts.models import Group, Reach, User
from games.stats import albums, leaderboards
from games.stats.histories import SELECTIONS, history_page
from games.stats.known import subjects_of
from games.stats.months import month_named, this_month
from games.stats.profiles import Profile
from games.stats.skill import PROVISIONAL_GAMES
from games.tables.offered import games_for, games_of
from games.tables.templatetags.games import game_for_collections
from games.tournaments.pages.listings import results_of
from games.tournaments.seasons.listings import season_results_of


@require_safe
def profile(request: HttpRequest, handle: str) -> HttpResponse:
    query, viewer = request.GET, request.user
    bots = {"yes": True, "no": False}.get(query.get("bots", ""))
    visible = User.objects.visible_to(viewer)
    person, offered = get_object_or_404(visible, handle=handle), games_for(viewer)
    shown = Profile.of(person, query.get("game", ""), bots, offered)
    rival = get_object_or_404(visible, handle=query["against"]) if query.get("against") else None
    only = query["only"] if query.get("only") in SELECTIONS else ""
    rivals = shown.rivals_among(visible)
    mark_namesakes([each.person for each in rivals], classmates=False)
    context = {
        "person": shown.person,
        "profile": shown,
        "subjects": subjects_of(person, viewer),
        "game_apps": offered.values(),
        "provisional_games": PROVISIONAL_GAMES,
        "rivals": rivals,
        "rival": rival,
        "only": only,
        "tournaments": results_of(shown.person, viewer, shown.game_app.name),
        "seasons": season_results_of(shown.person, viewer),
        "history": history_page(shown, viewer, only, rival, query.get("page", "")),
    }
    return render(request, "stats/profile.html", context)


@require_safe
def album(request: HttpRequest, handle: str) -> HttpResponse:
    person = get_object_or_404(User.objects.visible_to(request.user), handle=handle)
    chapters = albums.chapters_of(person, request.user)
    context = {
        "person": person,
        "chapters": chapters,
        "found": sum(chapter.found for chapter in chapters),
        "golds": sum(chapter.golds for chapter in chapters),
        "game": game_for_collections(request.user),
    }
    if "collection" not in request.GET:
        return render(request, "stats/album.html", context)
    chapter = next((c for c in chapters if c.address == request.GET["collection"]), None)
    if not chapter:
        raise Http404
    page = Paginator(chapter.in_order, albums.FAMILIES_A_PAGE).get_page(request.GET.get("page"))
    context |= {"chapter": chapter, "page": page, "stickers": albums.with_cards(page.object_list)}
    return render(request, "stats/chapter.html", context)


@require_safe
def leaderboard(request: HttpRequest, group_id: str = "") -> HttpResponse:
    viewer = request.user
    groups, sheltered = Group.objects.visible_to(viewer), Reach.of(viewer).sheltered
    group = get_object_or_404(groups, pk=group_id) if group_id else None
    if sheltered and not group and (own := groups.first()):
        return redirect(reverse("group_leaderboard", args=[own.id], query=request.GET))
    offered = games_of(group) if group else games_for(viewer)
    game_app = offered.get(request.GET.get("game", ""), next(iter(offered.values())))
    current = this_month() if request.GET.get("period") == "month" else None
    month = month_named(request.GET.get("month", "")) or current
    by_rating = request.GET.get("by") == "rating" if group else not month
    if group:
        board = leaderboards.of_group(group, viewer, game_app.name, month, by_rating)
    else:
        board = leaderboards.of_site(viewer, game_app.name, month)
    mark_namesakes(board.people, classmates=bool(group))
    context = {
        "group": group,
        "groups": groups,
        "sheltered": sheltered,
        "game_app": game_app,
        "game_apps": offered.values(),
        "month": month,
        "past": month and month < this_month(),
        "by_rating": by_rating,
        "board": board,
        "provisional_games": PROVISIONAL_GAMES,
    }
    return render(request, "stats/leaderboard.html", context)
