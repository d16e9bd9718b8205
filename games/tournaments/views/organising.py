"""The organiser's desk, and its buttons. Each action checks who is asking."""

from collections.abc import Iterator, Sequence

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.forms import posted
from accounts.groups.class_lists import in_order
from accounts.models import User
from accounts.names import folded
from games.tables.game_app import game_apps
from games.tables.refusals import Refusal
from games.tables.views.access import posted_number
from games.tournaments.actions import organising
from games.tournaments.admission import addable
from games.tournaments.entrants import Entrant
from games.tournaments.forms.correcting import CorrectionForm
from games.tournaments.models import State, Tournament
from games.tournaments.pages.data import Names, TournamentData, cached_data
from games.tournaments.views.access import button, button_for, own_tournament
from games.tournaments.views.results import played_round, round_links


@require_safe
@never_cache
def desk(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament, organiser = own_tournament(request, tournament_id)
    data = cached_data(tournament)
    entrants = Names(data, organiser).of(list(data.entrants))
    context = {
        "tournament": tournament,
        "entrants": sorted(entrants, key=_desk_order),
        "ranked": {entrant for played in data.rounds for entrant in played.entrants},
        "others": in_order(addable(tournament, organiser)) if tournament.has_room_for_more else (),
        "rounds": round_links(data),
    }
    return render(request, "tournaments/desk.html", context)


def _desk_order(entrant: Entrant) -> tuple[bool, str]:
    """Those who ask to enter come first, then all by name, whatever its accents."""
    return entrant.state != State.ASKING, folded(entrant.name)


@never_cache
def correct(request: HttpRequest, tournament_id: str, round: int, table: int) -> HttpResponse:
    tournament, organiser = own_tournament(request, tournament_id)
    data = cached_data(tournament)
    tables = played_round(data, round).tables
    if not (1 <= table <= len(tables) and tables[table - 1][0].place):
        raise Http404
    finishes = tables[table - 1]
    form = CorrectionForm(posted(request), finishes)
    if form.is_valid():
        try:
            organising.correct(tournament.id, organiser, round, table, form.results(), form.present)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            data = cached_data(Tournament.objects.get(pk=tournament.id))
            absent = [finish.entrant for finish in finishes if finish.absent and finish.entrant]
            for words in _prospects(absent, data, organiser):
                messages.info(request, words)
        return redirect("tournament_round", tournament.id, round)
    entrants = Names(data, organiser).of([finish.entrant for finish in finishes])
    context = {
        "tournament": tournament,
        "round": round,
        "table": table,
        "rows": zip(entrants, form.rows(), strict=True),
        "score_name": game_apps()[tournament.game].score_name,
        "final": data.rounds[round - 1].final,
    }
    return render(request, "tournaments/correct.html", context)


def _prospects(entry_ids: Sequence[int], data: TournamentData, organiser: User) -> Iterator[str]:
    """Whether each of those who were marked absent plays on, if anyone does."""
    for entrant in Names(data, organiser).of(entry_ids) if data.contenders else ():
        if entrant.id in data.contenders:
            words = _("%(name)s plays the next round.")
        elif entrant.state != State.IN and entrant.id and data.could_return(entrant.id):
            words = _("%(name)s misses the next round, unless you put them back in.")
        else:
            words = _("%(name)s does not go through to the next round.")
        yield words % {"name": entrant.name}


start = button_for(organising.start_round, "round")
pause = button_for(organising.pause)
resume = button_for(organising.resume)
stop = button_for(organising.stop_round, "round")
settle = button_for(organising.settle, "round", "table")
admit = button_for(organising.admit, "entry")
remove = button_for(organising.remove, "entry")
cancel = button_for(organising.cancel)


@button
def add(request: HttpRequest, tournament_id: str, person: User) -> None:
    handle = request.POST.get("person", "")
    organising.add_player(tournament_id, person, handle if handle.isalnum() else "")


@button
def disqualify(request: HttpRequest, tournament_id: str, person: User) -> None:
    lifted = "lift" in request.POST
    entry_id = posted_number(request, "lift" if lifted else "entry")
    organising.disqualify(tournament_id, person, entry_id, lifted)


@button
def end(request: HttpRequest, tournament_id: str, person: User) -> None:
    counted = posted_number(request, "counted") if "counted" in request.POST else None
    organising.end_early(tournament_id, person, counted)
