"""A tournament's live page, its door, and its players' buttons."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.groups.teams import teammates_of
from accounts.models import User
from accounts.views import guest_form, identify
from games.tables.addresses import origin_of
from games.tables.refusals import Refusal
from games.tables.views.joining import refuse
from games.tournaments.actions import entering
from games.tournaments.admission import require_admitted
from games.tournaments.models import Tournament
from games.tournaments.screen import Screen
from games.tournaments.views.access import button, visible_tournament
from games.tournaments.wording import summary_of


def _screen(request: HttpRequest, tournament_id: str, wide: bool) -> Screen:
    shown = visible_tournament(request, tournament_id)
    return Screen(shown, request.user, origin_of(request), wide)


@require_safe
@never_cache
def tournament(request: HttpRequest, tournament_id: str, wide: bool = False) -> HttpResponse:
    shown = _screen(request, tournament_id, wide)
    context = {"tournament": shown.tournament, "screen": shown.page().draw(), "wide": wide}
    return render(request, "tournaments/tournament.html", context)


@require_safe
@never_cache
def screen(request: HttpRequest, tournament_id: str, wide: bool = False) -> HttpResponse:
    """What a page with no socket polls."""
    shown = _screen(request, tournament_id, wide)
    if shown.stamp == request.GET.get("stamp"):
        return HttpResponse(status=204)
    return HttpResponse(shown.page().draw())


def join(request: HttpRequest, code: str) -> HttpResponse:
    """The code shows the tournament's terms, and no player's name until one has entered."""
    if not (found := Tournament.objects.live().filter(code=code.upper()).first()):
        problem = _("No tournament has this code. Check its letters, and try again.")
        return render(request, "tables/code.html", {"code": code, "problem": problem}, status=404)
    if request.user.is_authenticated and entering.entry_of(found, request.user):
        return redirect(found)
    guest = guest_form(request)
    try:
        require_admitted(found, [request.user])  # first, so that nobody becomes a guest for nothing
        if request.method == "POST" and (person := identify(request, guest)):
            entering.enter(found.id, person, teammates_of(request))
            return redirect(found)
    except Refusal as refusal:
        return refuse(request, refusal)
    context = {"tournament": found, "guest": guest, "summary": summary_of(found)}
    return render(request, "tournaments/join.html", context)


@button
def stay_in(request: HttpRequest, tournament_id: str, person: User) -> None:
    entering.stay_in(tournament_id, person)


@button
def withdraw(request: HttpRequest, tournament_id: str, person: User) -> None:
    entering.withdraw(tournament_id, person)
