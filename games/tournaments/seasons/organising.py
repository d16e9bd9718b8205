"""The pages on which a season is made and run."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.forms import posted
from accounts.models import Group
from accounts.views import guest_form, identify
from games.tables.refusals import Refusal
from games.tournaments.admission import may_organise
from games.tournaments.models import Access
from games.tournaments.seasons import actions
from games.tournaments.seasons.access import own_season
from games.tournaments.seasons.admission import games_in
from games.tournaments.seasons.forms import AddingForm, NewSeasonForm, SeasonForm
from games.tournaments.seasons.listings import dates_of


def _group_asked_for(request: HttpRequest, led: list[Group]) -> Group | None:
    """By default a leader's season is their group's, and above all their class's."""
    if not (wanted := request.POST.get("group") or request.GET.get("group")):
        return max(reversed(led), key=lambda group: group.closed, default=None)
    if wanted == Access.ANYONE:
        return None
    if group := next((group for group in led if group.id == wanted), None):
        return group
    raise PermissionDenied  # what was meant for a group must not become everyone's


@never_cache
def new_season(request: HttpRequest) -> HttpResponse:
    guest = guest_form(request)
    if not may_organise(request.user):
        raise PermissionDenied
    groups = list(Group.objects.led_by(request.user))
    group = _group_asked_for(request, groups)
    form = NewSeasonForm(posted(request), group, request.user)
    if form.is_valid() and (person := identify(request, guest)):
        answers = form.cleaned_data
        try:
            season = actions.create_season(
                person, answers["name"], group, answers["tournaments"], answers["best"]
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            if not answers["repeats"]:
                return redirect(season)
            game, *others = form.games_chosen
            query = {"season": season.id, "repeats": answers["repeats"], "then": others}
            return redirect(reverse("new_tournament", args=[game], query=query))
    context = {"form": form, "guest": guest, "groups": groups, "group": group}
    return render(request, "tournaments/seasons/new.html", context)


@never_cache
def change(request: HttpRequest, season_id: str) -> HttpResponse:
    season, organiser = own_season(request, season_id)
    form = SeasonForm(posted(request), season)
    if form.is_valid():
        try:
            actions.change_season(season.id, organiser, form.changes)
            return redirect(season)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "tournaments/seasons/change.html", {"season": season, "form": form})


@never_cache
def choose_tournaments(request: HttpRequest, season_id: str) -> HttpResponse:
    season, organiser = own_season(request, season_id)
    dates = dates_of(season, organiser)
    kept = [date.tournament.id for date in dates]
    form = AddingForm(posted(request), season.group, organiser, kept)
    if form.is_valid():
        try:
            if not (ticked := form.cleaned_data["tournaments"]):
                raise Refusal(_("Tick the tournaments to add."))
            actions.add_tournaments(season.id, organiser, ticked)
            return redirect(season)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {
        "season": season,
        "form": form,
        "dates": dates,
        "games": games_in(season.group).values(),
    }
    return render(request, "tournaments/seasons/tournaments.html", context)


@require_POST
def take_out(request: HttpRequest, season_id: str, tournament_id: str) -> HttpResponse:
    season, organiser = own_season(request, season_id)
    try:
        actions.take_out(season.id, organiser, tournament_id)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("season_tournaments", season.id)


@require_POST
def delete(request: HttpRequest, season_id: str) -> HttpResponse:
    season, organiser = own_season(request, season_id)
    try:
        actions.delete_season(season.id, organiser)
        messages.success(request, _("The season is deleted. Its tournaments are kept."))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(season.group or "tournaments")
