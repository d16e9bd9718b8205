"""The pictures of the library that may stand for a person, and the page for choosing one."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language

from accounts import actions
from accounts.access import own_account
from accounts.models import User
from games.decks.library import Found, search
from games.decks.library.catalogue import entries, is_mild

SHOWN = 48
# Fit for a lesson's card, but not for a face. The last is how tables show an erased account.
_UNFIT = frozenset("🏹🪓🪃💉💊🍆🍑👅🚽🪒👎👤")


def _fits(picture: str) -> bool:
    return is_mild(picture) and picture[:1] not in _UNFIT


@cache
def avatars() -> frozenset[str]:
    return frozenset(entry.picture for entry in entries() if entry.picture and _fits(entry.picture))


def find_avatars(query: str, language: str) -> list[Found]:
    return [found for found in search(query, language, 2 * SHOWN) if _fits(found.picture)][:SHOWN]


@own_account
def choose_avatar(request: HttpRequest, person: User) -> HttpResponse:
    welcome, refused = "welcome" in request.GET, False
    if request.method == "POST":
        if (avatar := request.POST.get("avatar", "")) in avatars():
            actions.choose_avatar(person, avatar)
            return redirect("home" if welcome else "my_account")
        refused = True
    query = request.GET.get("q", "")[:100]
    found = find_avatars(query, get_language())
    context = {"query": query, "found": found, "welcome": welcome, "refused": refused}
    return render(request, "site/avatar.html", context, status=400 if refused else 200)
