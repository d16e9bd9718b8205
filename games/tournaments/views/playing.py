"""A tournament's live page, the page that enters it, and its players' buttons."""

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.access import polled
from accounts.groups.teams import teammates_of
from accounts.limits import WRONG_CODES
from accounts.limits.rate_limits import guess
from accounts.models import Reach
from accounts.views import guest_form, identify
from games.tables.actions.managing import call_for
from games.tables.live.overviews import lately
from games.tables.pages.addresses import origin_of
from games.tables.refusals import Refusal, Unwelcome
from games.tables.views.joining import ask_code_again, refuse
from games.tournaments import timing
from games.tournaments.actions import entering
from games.tournaments.actions.creating import review_cards
from games.tournaments.admission import require_admitted
from games.tournaments.listeners import AWAITS_CALL
from games.tournaments.models import Phase, Tournament
from games.tournaments.pages.screen import Screen
from games.tournaments.pages.snapshots import snapshot_since
from games.tournaments.pages.wording import summary_of
from games.tournaments.seasons.listings import season_shown_with
from games.tournaments.views.access import button_for


def _screen(request: HttpRequest, tournament_id: str, wide: bool) -> Screen:
    reach = Reach.of(request.user)
    visible = Tournament.objects.visible_to(request.user, reach).filter(pk=tournament_id)
    revision = visible.values_list("revision", flat=True).first()
    if revision is None or not (snapshot := snapshot_since(tournament_id, lately(), revision)):
        raise Http404
    return Screen(snapshot, request.user, reach, origin_of(request), wide)


def _render(screen: Screen) -> str:
    return screen.page(call_for(screen.viewer) if screen.playing else "").render()


@require_safe
@never_cache
@gzip_page
def tournament(request: HttpRequest, tournament_id: str, wide: bool = False) -> HttpResponse:
    shown = _screen(request, tournament_id, wide)
    if shown.runs and review_cards(shown.tournament):  # they may have just edited them
        shown = _screen(request, tournament_id, wide)
    if shown.entry_id and shown.tournament.is_live and not request.session.get(AWAITS_CALL):
        request.session[AWAITS_CALL] = True
    context = {"tournament": shown.tournament, "screen": _render(shown), "wide": wide}
    if not wide:
        context["season"] = season_shown_with(shown.tournament, request.user)
    return render(request, "tournaments/tournament.html", context)


@polled
def screen(request: HttpRequest, tournament_id: str, wide: bool = False) -> HttpResponse:
    """The tournament's screen, for a page that polls because it has no socket."""
    shown = _screen(request, tournament_id, wide)
    if shown.stamp == request.GET.get("stamp"):
        return HttpResponse(status=204)
    return HttpResponse(_render(shown))


@require_safe
@never_cache
def call(request: HttpRequest) -> HttpResponse:
    """What an entrant's other pages poll: a table to go to, or else how long to wait."""
    entered = Tournament.objects.live().filter(entries__players__person=request.user.pk or 0)
    far_off = Q(phase=Phase.ENTERING, deadline__gt=timezone.now() + 2 * timing.IDLE_CALLS_EVERY)
    if entered.exclude(far_off).exists():
        return JsonResponse({"table": call_for(request.user), "wait": timing.CALLS_EVERY.seconds})
    if entered.exists():
        return JsonResponse({"wait": timing.IDLE_CALLS_EVERY.seconds})
    request.session.pop(AWAITS_CALL, None)
    return JsonResponse({})


@gzip_page
def join(request: HttpRequest, code: str) -> HttpResponse:
    """The code shows the tournament's terms, and no player's name until one has entered."""
    coded = Tournament.objects.filter(code=code.upper())
    found = coded.live().first() or coded.order_by("-created_at").first()
    guess(request, WRONG_CODES, right=bool(found))
    if not found:
        problem = _("No tournament has this code. Check its letters, and try again.")
        return ask_code_again(request, problem, 404, code=code)
    if not found.is_live:
        if Tournament.objects.visible_to(request.user).contains(found):
            return redirect(found)
        problem = _("This tournament is over. Only its players can see its results.")
        if found.phase == Phase.CANCELLED:
            problem = _("This tournament is cancelled.")
        return refuse(request, Unwelcome(problem))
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
    season = season_shown_with(found, request.user)
    context = {"tournament": found, "guest": guest, "summary": summary_of(found), "season": season}
    return render(request, "tournaments/join.html", context)


stay_in = button_for(entering.stay_in)
withdraw = button_for(entering.withdraw)
