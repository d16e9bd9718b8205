"""The form that sets a tournament up, or changes it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.forms import posted
from accounts.views import guest_form, identify
from games.tables.game_app import GameApp, game_apps
from games.tables.offered import games_for, games_of
from games.tables.refusals import Refusal
from games.tables.views.access import game_app_or_404, offered_game_app
from games.tables.views.starts import Start
from games.tournaments.actions.creating import change_terms, organise
from games.tournaments.admission import may_organise
from games.tournaments.forms.dates import dates_so_far
from games.tournaments.forms.planning import PlanForm
from games.tournaments.forms.terms import ChangeForm, TournamentForm
from games.tournaments.models import Phase, Repeat, Season, Tournament
from games.tournaments.seasons.access import own_season
from games.tournaments.views.access import own_tournament


def new_tournament(request: HttpRequest, game: str) -> HttpResponse:
    game_app, guest, data = offered_game_app(request, game), guest_form(request), posted(request)
    if not may_organise(request.user):
        raise PermissionDenied
    form = TournamentForm(data, game_app, request.user, request.GET.get("group", ""))
    group = form.groups.get(request.GET.get("group", ""))
    if season := _season_named(request):
        if season.ended_at and data is None:
            messages.error(request, _("This season is over. Reopen it first."))
            return redirect(season)
        form.put_in(season, request.GET.get("repeats", ""))
        group = season.group
    offered = games_of(group) if group else games_for(request.user)
    then = offered.get(request.GET.get("then", "")) if season else None
    start = Start.of(game_app, request, form.groups, "" if season else "access")
    if start.deck:
        form.initial["access"] = start.deck.group.id
    game_form = game_app.form(data, request.user, start.choices)
    proposals = form.proposals(game_form)
    form.initial.update(proposals[0].answers, preferred_size=form.initial["table_size"])
    game_form.initial.update(proposals[0].length.answers)
    if (terms := form.terms(game_form)) and (person := identify(request, guest)):
        try:
            return redirect(_after_organising(organise(person, *terms), then))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {
        "game_app": game_app,
        "game_apps": offered.values(),
        "then": then,
        "guest": guest,
        "start": start,
        "dates": dates_so_far(data, None),
        "form": form,
        "game_form": game_form,
        "proposals": proposals,
        "estimate": form.estimate(game_form),
    }
    return render(request, "tournaments/new.html", context)


def _after_organising(tournament: Tournament, then: GameApp | None) -> str:
    """A season of two games goes on to the form of the second. Its coming dates are on its page."""
    if not tournament.season:
        return tournament.get_absolute_url()
    if then:
        repeats = (
            Repeat.MONTHLY if tournament.repeats == Repeat.MONTHLY_LAST else tournament.repeats
        )
        query = {"season": tournament.season.id, "repeats": repeats}
        return reverse("new_tournament", args=[then.name], query=query)
    return (tournament.season if tournament.starts_at else tournament).get_absolute_url()


def _season_named(request: HttpRequest) -> Season | None:
    if not (season_id := request.GET.get("season")):
        return None
    if not season_id.isascii() or not season_id.isprintable():
        raise Http404
    return own_season(request, season_id)[0]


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
        "dates": dates_so_far(form.data if form.is_bound else None, tournament),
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
