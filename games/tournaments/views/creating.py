"""The list of tournaments, and the form that sets one up or changes it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.forms import posted
from accounts.views import guest_form, identify
from games.tables.game_app import game_apps
from games.tables.offered import games_for, games_of
from games.tables.refusals import Refusal
from games.tables.views.access import game_app_or_404, offered_game_app
from games.tables.views.starts import Start
from games.tournaments.actions.creating import change_terms, organise
from games.tournaments.admission import may_organise
from games.tournaments.forms import ChangeForm, PlanForm, TournamentForm
from games.tournaments.models import Phase, Season
from games.tournaments.pages.listings import coming_for, past_for
from games.tournaments.views.access import own_tournament


@require_safe
@never_cache
def tournaments(request: HttpRequest) -> HttpResponse:
    context = {
        "coming": coming_for(request.user),
        "past": past_for(request.user),
        "game_apps": games_for(request.user).values() if may_organise(request.user) else (),
    }
    return render(request, "tournaments/tournaments.html", context)


def new_tournament(request: HttpRequest, game: str) -> HttpResponse:
    game_app, guest, data = offered_game_app(request, game), guest_form(request), posted(request)
    if not may_organise(request.user):
        raise PermissionDenied
    form = TournamentForm(data, game_app, request.user, request.GET.get("group", ""))
    group = form.groups.get(request.GET.get("group", ""))
    if season := _season_named(request):
        if season.ended_at and data is None:
            messages.error(request, _("This season is over, so it takes no more tournaments."))
            return redirect(season)
        form.put_in(season, request.GET.get("repeats", ""))
        group = season.group
    start = Start.of(game_app, request, form.groups, "" if season else "access")
    if start.deck:
        form.initial["access"] = start.deck.group.id
    game_form = game_app.form(data, request.user, start.choices)
    proposals = form.proposals(game_form)
    form.initial.update(proposals[0].answers, preferred_size=form.initial["table_size"])
    game_form.initial.update(proposals[0].length.answers)
    if (terms := form.terms(game_form)) and (person := identify(request, guest)):
        try:
            return redirect(organise(person, *terms))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {
        "game_app": game_app,
        "game_apps": (games_of(group) if group else games_for(request.user)).values(),
        "guest": guest,
        "start": start,
        "form": form,
        "game_form": game_form,
        "proposals": proposals,
        "estimate": form.estimate(game_form),
    }
    return render(request, "tournaments/new.html", context)


def _season_named(request: HttpRequest) -> Season | None:
    if not (season_id := request.GET.get("season")):
        return None
    if not season_id.isascii() or not season_id.isprintable():
        raise Http404
    season = get_object_or_404(Season.objects.visible_to(request.user), pk=season_id)
    if not season.is_run_by(request.user):
        raise PermissionDenied
    return season


@never_cache
def change(request: HttpRequest, tournament_id: str) -> HttpResponse:
    (tournament, organiser), data = own_tournament(request, tournament_id), posted(request)
    if data is None and tournament.phase != Phase.ENTERING:
        return redirect(tournament)
    game_form = game_apps()[tournament.game].form(data, organiser, tournament.choices)
    form = ChangeForm(data, tournament, organiser, game_form)
    if terms := form.terms(game_form):
        try:
            change_terms(tournament.id, organiser, *terms)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect(tournament)
    context = {
        "tournament": tournament,
        "game_app": form.game_app,
        "form": form,
        "game_form": game_form,
        "proposals": form.proposals(game_form),
        "estimate": form.estimate(game_form),
    }
    return render(request, "tournaments/new.html", context)


@require_safe
def propose(request: HttpRequest, game: str) -> HttpResponse:
    form = PlanForm(request.GET, game_app_or_404(game))
    game_form = form.game_app.form(request.GET, request.user, {})
    context = {"proposals": form.proposals(game_form), "estimate": form.estimate(game_form)}
    return render(request, "tournaments/_proposals.html", context)
