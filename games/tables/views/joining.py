"""Sitting down at a table that is set: by its code, by a leader's invitation, or beside someone."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import GuestForm
from accounts.groups.class_lists import mark_namesakes
from accounts.groups.teams import seatable_here, teammates_of
from accounts.limits import INVITATIONS, NEWCOMERS, WRONG_CODES, scaled
from accounts.limits.rate_limits import guess, require, spend
from accounts.models import SiteRules, User, Viewer
from accounts.views import guest_form, identify
from games.tables.actions import invitations, seating, sharing
from games.tables.admission import in_reach, require_admitted
from games.tables.game_app import Setup, game_apps
from games.tables.models import Invitation, Table
from games.tables.pages.addresses import JoinLink, origin_of
from games.tables.pages.summary import summary_of
from games.tables.players import players_at
from games.tables.refusals import Refusal, Unwelcome
from games.tables.timing import OLD_CODE_LASTS
from games.tables.views.access import visible_table


def join(request: HttpRequest, code: str) -> HttpResponse:
    """Joins by code, which opens a private table for as long as it has a free seat."""
    table = _table_with(code.upper(), request.user)
    guess(request, WRONG_CODES, right=bool(table))
    if not table:
        problem = _("No open table has this code. Check its letters, and try again.")
        return ask_code_again(request, problem, 404, code=code)
    if not table.free_seats and Table.objects.find_for(request.user, table.id):
        return redirect(table)

    def check() -> None:
        require_admitted(table, [request.user])
        seating.require_room(table)

    return _sit(request, table, check, lambda me: seating.join(table.id, me, teammates_of(request)))


def _table_with(code: str, viewer: Viewer) -> Table | None:
    """The open table with this code, or else the last to have had it, at its latest game."""
    tables = Table.objects.filter(code=code).order_by("created_at")
    lately = tables.filter(changed_at__gt=timezone.now() - OLD_CODE_LASTS)
    table = tables.open().first() or tables.seating(viewer).last() or lately.last()
    return table and Table.objects.of_match(table).last()


def accept_invitation(request: HttpRequest, invitation_id: str) -> HttpResponse:
    invitation = get_object_or_404(Invitation, pk=invitation_id)
    return _sit(
        request,
        invitation.table,
        lambda: invitations.require_valid(invitation, invitation.table, request.user),
        lambda person: invitations.accept(invitation, person),
    )


def _sit(
    request: HttpRequest, table: Table, check: Callable[[], None], sit: Callable[[User], None]
) -> HttpResponse:
    if table.seat_of(request.user):
        return redirect(table)
    guest, players = guest_form(request), players_at(table)
    if guest:
        guest.avoid(player.avatar for player in players)
    try:
        check()  # first, so that nobody sees a name or becomes a guest for nothing
        if request.method == "POST" and (person := identify(request, guest)):
            sit(person)
            return redirect(table)
    except Refusal as refusal:
        return refuse(request, refusal)
    context = {
        "game_app": game_apps()[table.game],
        "guest": guest,
        "players": players,
        "summary": summary_of(table, Setup.of(table)),
    }
    return render(request, "tables/joining/join.html", context)


def refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    no_account = not request.user.is_authenticated or request.user.is_guest
    log_in = no_account and isinstance(refusal, Unwelcome)
    return ask_code_again(request, str(refusal), refusal.status, log_in=log_in)


def ask_code_again(request: HttpRequest, problem: str, status: int, **more: object) -> HttpResponse:
    return render(request, "tables/joining/code.html", {"problem": problem, **more}, status=status)


@require_POST
def invite_outsider(request: HttpRequest, table_id: str) -> HttpResponse:
    table = visible_table(request, table_id)
    if not request.user.is_authenticated:
        raise PermissionDenied
    require(INVITATIONS, scaled(INVITATIONS.each), request.user.handle)
    try:
        invitation = invitations.invite_outsider(table.id, request.user)
    except Refusal as refusal:
        return refuse(request, refusal)
    return redirect("show_invitation", table.id, invitation.id)


@require_safe
@never_cache
def show_invitation(request: HttpRequest, table_id: str, invitation_id: str) -> HttpResponse:
    table = visible_table(request, table_id)
    if not invitations.may_invite(table, request.user):
        raise PermissionDenied
    path = reverse("invitation", args=[get_object_or_404(table.invitations, pk=invitation_id).id])
    context = {"table": table, "invitation": JoinLink.to("", origin_of(request), path)}
    return render(request, "tables/joining/outsider.html", context)


def share_device(request: HttpRequest, table_id: str) -> HttpResponse:
    table, owner = visible_table(request, table_id), request.user
    if not (owner.is_authenticated and (own := table.seat_of(owner))):
        raise PermissionDenied
    known = seatable_here(request)
    seated = [person for seat in table.teams() for person in seat.people if person not in known]
    mark_namesakes([*known, *seated], classmates=True)
    people = [
        person
        for person in known
        if person != own.user and table.seat_of(person) in (None, own) and in_reach(table, person)
    ]
    chosen = next((p for p in people if p.handle == request.POST.get("person")), None)
    typed = request.POST if "nickname" in request.POST else None
    guest = GuestForm(typed) if SiteRules.current().guests_allowed else None
    if guest:
        guest.fields["nickname"].label = _("Someone with no account")
        guest.avoid(player.avatar for player in players_at(table))
    try:
        sharing.require_shareable(table, owner)
        if chosen:
            sharing.seat_beside(table.id, owner, chosen)
            return redirect(table)
        if guest and guest.is_valid():
            spend(request, NEWCOMERS)
            sharing.seat_guest_beside(table.id, owner, guest.cleaned_data["nickname"], guest.animal)
            return redirect(table)
    except Refusal as refusal:
        return refuse(request, refusal)
    context = {"table": table, "people": people, "guest": guest}
    return render(request, "tables/joining/share.html", context)
