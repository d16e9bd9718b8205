"""Fetching and authorising, in one place."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from accounts.access import View
from accounts.models import User
from accounts.views import local_url
from games.tables.refusals import Forbidden, Refusal
from games.tables.views.access import posted_number
from games.tournaments.models import Tournament


def visible_tournament(request: HttpRequest, tournament_id: str) -> Tournament:
    """A tournament that the viewer may not see gives a 404, as a missing one does."""
    visible = Tournament.objects.visible_to(request.user).select_related("group")
    return get_object_or_404(visible, pk=tournament_id)


def own_tournament(request: HttpRequest, tournament_id: str) -> tuple[Tournament, User]:
    tournament = visible_tournament(request, tournament_id)
    if not (request.user.is_authenticated and tournament.is_run_by(request.user)):
        raise PermissionDenied
    return tournament, request.user


def button(press: Callable[[HttpRequest, str, User], None]) -> View:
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


def button_for(action: Callable[..., None], *numbers: str) -> View:
    """A `button` that calls an action with the tournament's id, the person and posted numbers."""

    def press(request: HttpRequest, tournament_id: str, person: User) -> None:
        action(tournament_id, person, *(posted_number(request, name) for name in numbers))

    return button(press)
