"""A series' dates: in words for the form, and moving or skipping one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import posted
from games.tables.refusals import Refusal
from games.tournaments.actions import creating, organising
from games.tournaments.forms.dates import MoveForm, dates_so_far
from games.tournaments.models import Phase, Tournament
from games.tournaments.series import Series, moment_in_words
from games.tournaments.views.access import own_tournament


@require_safe
def in_words(request: HttpRequest, tournament_id: str = "") -> HttpResponse:
    tournament = own_tournament(request, tournament_id)[0] if tournament_id else None
    context = {"dates": dates_so_far(request.GET, tournament)}
    return render(request, "tournaments/_series.html", context)


@never_cache
def move(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament, organiser = own_tournament(request, tournament_id)
    series, starts_at = Series.of(tournament), tournament.starts_at
    if tournament.phase != Phase.ENTERING:
        messages.error(request, _("A tournament can only be changed before it starts."))
        return redirect(tournament)
    if not (series and starts_at):
        return redirect("change_tournament", tournament.id)
    form = MoveForm(posted(request), tournament)
    if form.is_valid():
        try:
            creating.move(tournament.id, organiser, form.cleaned_data["starts_at"])
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect(tournament)
    next_date = series.after(max(starts_at, tournament.planned_at or starts_at, timezone.now()))
    context = {
        "tournament": tournament,
        "form": form,
        "series": series,
        "this_date": moment_in_words(starts_at, tournament.time_zone),
        "next_date": moment_in_words(next_date, tournament.time_zone),
    }
    return render(request, "tournaments/date.html", context)


@require_POST
def skip(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """Leads to the next date, which may need skipping too."""
    tournament, organiser = own_tournament(request, tournament_id)
    try:
        organising.skip(tournament.id, organiser)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(tournament)
    if following := Tournament.objects.next_after(tournament).first():
        messages.success(request, _("That date is skipped. Here is the next one."))
    return redirect(following or tournament)
