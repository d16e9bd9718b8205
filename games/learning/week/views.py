"""The leader's page: the group's deck and the collections to choose from, then one's form."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.forms import posted
from accounts.groups.access import for_leaders
from accounts.models import Group, User
from games.decks.models import Collection
from games.decks.offers import Shelf, Shelves, by_collection, playable_families, shelves_of
from games.learning.models import DeckOfTheWeek
from games.learning.week import actions
from games.learning.week.banners import game_for
from games.learning.week.contents import Contents
from games.learning.week.dates import for_day
from games.learning.week.forms import DeckForm


@for_leaders
def deck_of_the_week(request: HttpRequest, group: Group, leader: User) -> HttpResponse:
    problem = ""
    if "clear" in request.POST:
        try:
            actions.clear_deck(group, leader, request.POST.get("replacing"))
        except ValidationError as error:
            problem = error.messages[0]
        else:
            messages.success(request, _("The group no longer has a deck of the week."))
            return redirect(group)
    elif asked := request.POST.get("collection") or request.GET.get("collection"):
        pk = int(asked) if asked.isascii() and asked.isdecimal() and len(asked) < 10 else 0
        if collection := actions.settable_collections(group, leader).filter(pk=pk).first():
            return _set(request, group, leader, collection)
        problem = _why_not(pk, leader)
    context = {
        **_current(group, leader),
        "problem": problem,
        "shelves": _shelves(group, leader),
        "makes_decks": leader.makes_decks(),
    }
    return render(request, "learning/week/choose.html", context)


def _set(request: HttpRequest, group: Group, leader: User, collection: Collection) -> HttpResponse:
    context = _current(group, leader)
    form = DeckForm(posted(request), collection, context["deck"], leader.local_time().date())
    # A form that comes back with a mistake has still not shown them another leader's deck.
    context["replacing"] = replacing = request.POST.get("replacing", context["replacing"])
    if form.is_valid():
        keys, asking, day = (form.cleaned_data[name] for name in ("families", "asking", "date"))
        try:
            given = actions.set_deck(group, leader, collection, keys, asking, day, replacing)
        except ValidationError as error:
            form.add_error(None, error)
            context = _current(group, leader)
        else:
            _confirm(request, group, collection, given)
            return redirect(group)
    context |= {
        "form": form,
        "collection": collection,
        "gives": not actions.is_seen_by(group, collection),
    }
    return render(request, "learning/week/set.html", context)


def _confirm(request: HttpRequest, group: Group, collection: Collection, given: bool) -> None:
    message = _("“%(name)s” is the deck of the week. Each member’s home page now opens on it.")
    if given:
        message += " " + _("The group can now see and print the whole collection.")
    messages.success(request, message % {"name": collection.name})


def _current(group: Group, leader: User) -> dict[str, Any]:
    """`contents` is missing if the group can no longer see its deck."""
    deck = DeckOfTheWeek.objects.filter(group=group).first()
    context: dict[str, Any] = {"group": group, "deck": deck, "game": game_for(group)}
    context["replacing"] = actions.version_of(deck)
    if shown := DeckOfTheWeek.objects.of_groups([group.pk]).first():
        context["contents"] = Contents.of(shown.collection, shown.family_keys)
        context["for_day"] = for_day(shown.date, leader.local_time().date())
    return context


def _shelves(group: Group, leader: User) -> Shelves:
    """The latest of their own first: it is the lesson that they have just pasted."""
    settable = actions.settable_collections(group, leader)
    families = playable_families(leader).filter(collection__in=settable)
    shown, folded = shelves_of(by_collection(families), leader)

    def rank(shelf: Shelf) -> int:
        return 0 if shelf.collection.public else -shelf.collection.pk

    return Shelves(sorted(shown, key=rank), folded)


def _why_not(pk: int, leader: User) -> str:
    if Collection.objects.visible_to(leader).filter(pk=pk).exists():
        return _("This collection was made for another group, and you cannot give it to this one.")
    return _("This collection can no longer be chosen for this group.")
