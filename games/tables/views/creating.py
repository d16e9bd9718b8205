"""Opening a table: a quick game, and setting one."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.forms import posted
from accounts.groups.teams import teammates_of
from accounts.models import Group, User, Viewer
from accounts.views import guest_form, identify
from games.tables.actions import seating
from games.tables.bots import LADDER, usual_level
from games.tables.game_app import GameApp, Setup, game_apps
from games.tables.game_app.group_deck import GroupDeck
from games.tables.models import Status
from games.tables.offered import is_allowed
from games.tables.pages.forms import TableForm
from games.tables.refusals import Refusal
from games.tables.views.access import offered_game_app, visible_table
from games.tables.views.starts import Start


def quick_game(request: HttpRequest, game: str) -> HttpResponse:
    game_app, guest, problem = offered_game_app(request, game), guest_form(request), None
    little = game_app.for_little_ones and "little" in request.GET
    named = request.GET.get("group")
    groups = (g.id for g in Group.objects.visible_to(request.user) if is_allowed(game, g))
    deck = game_app.group_deck(request.user, [group for group in groups if named in (None, group)])
    if named and game_app.has_collections and not deck:
        return render(request, "tables/joining/no_deck.html", {"game_app": game_app})
    if request.method == "POST":
        try:
            setup = _quick_setup(game_app, request.user, deck, little)
            if person := identify(request, guest):
                terms = _little_terms(setup) if little else _quick_terms(setup, game_app, person)
                if deck and (named or person.plays_in_a_group()):
                    terms = replace(terms, group=deck.group)
                return redirect(seating.set_table(person, game, terms, teammates_of(request)))
        except ValidationError as error:
            problem = error.messages[0]
        except Refusal as refusal:
            problem = str(refusal)
    context = {"game_app": game_app, "guest": guest, "problem": problem, "little": little}
    return render(request, "tables/joining/quick.html", context | {"deck": not little and deck})


def _quick_setup(game_app: GameApp, viewer: Viewer, deck: GroupDeck | None, little: bool) -> Setup:
    if little:
        return (deck and deck.little_setup()) or game_app.little_setup(viewer)
    return deck.quick_setup(1 + game_app.quick_bots) if deck else game_app.quick_setup(viewer)


def _quick_terms(setup: Setup, game_app: GameApp, person: User) -> seating.Terms:
    bots = [usual_level(person, game_app.name)] * game_app.quick_bots
    return seating.Terms(
        setup, 1, bots, match_length=game_app.match_length, practice=bool(game_app.coach)
    )


def _little_terms(setup: Setup) -> seating.Terms:
    """With one opponent, there is no need to choose whom to ask."""
    return seating.Terms(setup, 1, [LADDER[0]])


def new_table(request: HttpRequest, game: str) -> HttpResponse:
    game_app, guest = offered_game_app(request, game), guest_form(request)
    data = posted(request)
    form = TableForm(data, game, request.user, group=request.GET.get("group", ""))
    start = Start.of(game_app, request, form.groups, "group")
    if start.deck:
        form.initial["group"] = start.deck.group.id
    game_form = game_app.form(data, request.user, start.choices)
    if (terms := form.terms(game_form)) and (person := identify(request, guest)):
        try:
            return redirect(seating.set_table(person, game, terms, teammates_of(request)))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {"game_app": game_app, "guest": guest, "form": form, "game_form": game_form}
    return render(request, "tables/joining/setup.html", context | {"start": start})


def change_table(request: HttpRequest, table_id: str) -> HttpResponse:
    table = visible_table(request, table_id)
    seat = table.seat_of(request.user)
    if not (request.user.is_authenticated and seat and table.may_arrange(seat)):
        raise PermissionDenied
    if table.status != Status.WAITING:
        return redirect(table)
    game_app, data = game_apps()[table.game], posted(request)
    form = TableForm(data, table.game, request.user, table)
    game_form = game_app.form(data, request.user, table.choices)
    if terms := form.terms(game_form):
        try:
            seating.change_terms(table.id, request.user, terms)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(table)
    context = {"game_app": game_app, "table": table, "form": form, "game_form": game_form}
    return render(request, "tables/joining/setup.html", context)
