"""A table's page, and its buttons."""

from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html_join
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import polled
from accounts.groups.teams import teammates_of
from accounts.models import User
from games.registry import GAMES
from games.tables.actions import (
    aids,
    attendance,
    interludes,
    next_games,
    reactions,
    seating,
    sharing,
    teams,
)
from games.tables.actions.changes import own_seat
from games.tables.live.receipts import receipt, submit_move
from games.tables.models import Status, Table
from games.tables.pages.addresses import origin_of
from games.tables.pages.catching_up import first_unseen
from games.tables.pages.screen import Screen, is_shown_by
from games.tables.refusals import Refusal
from games.tables.timing import BETWEEN_REACTIONS
from games.tables.views.access import posted_number, visible_table


@require_safe
@never_cache
@gzip_page
def table(request: HttpRequest, table_id: str, wide: bool = False) -> HttpResponse:
    shown, viewer = _attend(request, table_id, wide), request.user
    if viewer.is_authenticated and not wide:
        if shown.unhurried and (earlier := first_unseen(shown, viewer)) != shown:
            return redirect(earlier)
        changes = [_hold_from_here(request, shown, viewer), sharing.cover_again(shown, viewer)]
        shown = visible_table(request, table_id) if any(changes) else shown
    screen = Screen(shown, viewer, origin_of(request), wide=wide)
    context = {
        "table_id": table_id,
        "game_app": screen.game_app,
        "screen": screen.page().render(),
        "wide": wide,
        # A waiting table may yet become so.
        "unhurried": shown.unhurried or shown.status == Status.WAITING,
        "reactions": reactions.REACTIONS,
        "seat_numbers": range(GAMES[screen.table.game].rules.table_sizes[-1]),
    }
    return render(request, "tables/table.html", context)


@polled
def screen(request: HttpRequest, table_id: str, wide: bool = False) -> HttpResponse:
    """The table's screen, for a page that polls because it has no socket."""
    shown, stamp = _attend(request, table_id, wide), request.GET.get("stamp", "")
    if is_shown_by(stamp, shown, request.user, wide):
        return HttpResponse(status=204)
    return HttpResponse(
        Screen(shown, request.user, origin_of(request), stamp, wide).page().render()
    )


@require_safe
@never_cache
def words(request: HttpRequest, table_id: str, about: str) -> HttpResponse:
    screen = Screen(visible_table(request, table_id), request.user, origin_of(request))
    return HttpResponse(format_html_join(" ", "{}", zip(screen.in_words(about))))


def _attend(request: HttpRequest, table_id: str, wide: bool) -> Table:
    if wide:
        return visible_table(request, table_id)
    if found := attendance.visit(table_id, request.user):
        return found
    raise Http404


def _hold_from_here(request: HttpRequest, table: Table, person: User) -> bool:
    browser = teams.browser_of(request.session.session_key or "")
    return teams.hold_from(table, browser, [person, *teammates_of(request)])


@require_POST
def move(request: HttpRequest, table_id: str) -> HttpResponse:
    html, _news = submit_move(visible_table(request, table_id).id, request.user, request.POST)
    return HttpResponse(html)


def button(
    press: Callable[[HttpRequest, Table, User], str | None],
) -> Callable[[HttpRequest, str], HttpResponse]:
    """A view for seated people. `press` may name a page to go to; a refusal becomes a notice."""

    @require_POST
    @wraps(press)
    def view(request: HttpRequest, table_id: str) -> HttpResponse:
        try:
            own_seat(table := visible_table(request, table_id), request.user)
            assert request.user.is_authenticated
            onward = press(request, table, request.user)
        except Refusal as refusal:
            wait = {"Retry-After": BETWEEN_REACTIONS.seconds} if refusal.status == 429 else {}
            return HttpResponse(receipt(refusal), status=refusal.status, headers=wait)
        return HttpResponseClientRedirect(onward) if onward else HttpResponse(status=204)

    return view


@button
def ready(request: HttpRequest, table: Table, person: User) -> None:
    terms, is_ready = posted_number(request, "terms"), bool(posted_number(request, "ready"))
    _hold_from_here(request, table, person)
    seating.say_ready(table.id, person, terms, is_ready)


@button
def seat_bot(request: HttpRequest, table: Table, person: User) -> None:
    seating.seat_bot(table.id, person, posted_number(request, "seat"))


@button
def free_seat(request: HttpRequest, table: Table, person: User) -> None:
    seating.free_seat(table.id, person, posted_number(request, "seat"))


@button
def leave(request: HttpRequest, table: Table, person: User) -> str:
    attendance.leave(table.id, person)
    return table.return_url or reverse("home")


@button
def take_seat_back(request: HttpRequest, table: Table, person: User) -> None:
    attendance.take_seat_back(table.id, person)


@button
def hand_to_bot(request: HttpRequest, table: Table, person: User) -> None:
    attendance.hand_to_bot(table.id, person, posted_number(request, "seat"))


@button
def pause(request: HttpRequest, table: Table, person: User) -> None:
    attendance.pause(table.id, person, bool(posted_number(request, "paused")))


@button
def go_on(request: HttpRequest, table: Table, person: User) -> None:
    _hold_from_here(request, table, person)
    interludes.go_on(table.id, person, request.POST.get("moment", ""))


@button
def catch_up(request: HttpRequest, table: Table, person: User) -> None:
    interludes.catch_up(table.id, person, posted_number(request, "version"))


@button
def play_again(request: HttpRequest, table: Table, person: User) -> str:
    level = request.POST.get("level", "")
    return next_games.play_again(table.id, person, teammates_of(request), level).get_absolute_url()


@button
def give_aid(request: HttpRequest, table: Table, person: User) -> None:
    aid, given = request.POST.get("aid", ""), bool(posted_number(request, "given"))
    aids.give_aid(table.id, person, posted_number(request, "seat"), aid, given)


@button
def react(request: HttpRequest, table: Table, person: User) -> None:
    reactions.react(table.id, person, request.POST.get("reaction", ""))


@button
def cover(request: HttpRequest, table: Table, person: User) -> None:
    sharing.show_cards(table.id, person, None)


@button
def uncover(request: HttpRequest, table: Table, person: User) -> None:
    sharing.show_cards(table.id, person, posted_number(request, "seat"))
