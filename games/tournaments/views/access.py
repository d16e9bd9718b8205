"""Fetching and authorising, in one place."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.views import local_url
from games.tables.refusals import Forbidden, Refusal
from games.tournaments.models import Tournament


def visible_tournament(request: HttpRequest, tournament_id: str) -> Tournament:
    """One that the viewer may not see is as good as missing."""
    visible = Tournament.objects.visible_to(request.user).select_related("group")
    return get_object_or_404(visible, pk=tournament_id)


def runs(request: HttpRequest, tournament: Tournament) -> bool:
    return tournament.is_run_by(request.user)


def own_tournament(request: HttpRequest, tournament_id: str) -> tuple[Tournament, User]:
    tournament = visible_tournament(request, tournament_id)
    if not (request.user.is_authenticated and runs(request, tournament)):
        raise PermissionDenied
    return tournament, request.user


def button(
    press: Callable[[HttpRequest, str, User], None],
) -> Callable[[HttpRequest, str], HttpResponse]:
    """A view that leads back to the page that it came from, with the reason if it was refused."""

    @require_POST
    @wraps(press)
    def view(request: HttpRequest, tournament_id: str) -> HttpResponse:
        tournament = visible_tournament(request, tournament_id)
        if not request.user.is_authenticated:
            raise PermissionDenied
        try:
            press(request, tournament.id, request.user)
        except Forbidden:
            raise PermissionDenied from None
        except Refusal as refusal:
            messages.error(request, str(refusal))
        if not Tournament.objects.visible_to(request.user).contains(tournament):
            return redirect("home")  # they have just left it
        return redirect(local_url(request.POST.get("next", "")) or tournament)

    return view


def number(request: HttpRequest, name: str) -> int:
    text = request.POST.get(name, "")
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise BadRequest
    return int(text)
