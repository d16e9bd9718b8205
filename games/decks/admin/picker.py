"""What the picture picker and the live cards ask of the server."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.admin.base import person_of
from games.decks import library
from games.decks.actions.staging import stage_photo
from games.decks.colours import Colour
from games.decks.faces import CardFace, FamilyFace
from games.decks.limits import MAX_FILE_BYTES, TEXT_LENGTH, DeckFileError, too_heavy
from games.decks.photos.uploads import clean_upload
from games.decks.quotas import QuotaError
from games.decks.words import tidy


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    found = library.search(
        request.GET.get("q", ""), get_language(), typos="named" not in request.GET
    )
    return render(request, "admin/decks/_found.html", {"found": found})


@require_safe
def suggest(request: HttpRequest) -> HttpResponse:
    """A picture for the first of a family's cards, if there is a sure one."""
    family, names = tidy(request.GET.get("family", "")), request.GET.getlist("names")[:30] or [""]
    language = library.guess_language([family, *names], get_language())
    return JsonResponse({"picture": library.suggest(family, names, language)[0]})


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    """The photo waits aside until a card that shows it is saved."""
    try:
        if not (file := request.FILES.get("photo")):
            raise DeckFileError(_("Choose a photo."))
        if (file.size or 0) > MAX_FILE_BYTES:
            raise too_heavy()
        content, suffix = clean_upload(file.chunks(), file.name or "")
        return JsonResponse({"picture": stage_photo(content, suffix, person_of(request))})
    except DeckFileError as error:
        # Past a quota, a page that has more photos to send spares the server the rest.
        return JsonResponse(
            {"error": str(error), "stop": isinstance(error, QuotaError)}, status=400
        )


@require_safe
def card(request: HttpRequest) -> HttpResponse:
    """A card that is being edited, rendered by the same templates as at a table."""

    def typed(name: str) -> str:
        return tidy(request.GET.get(name, "")[:TEXT_LENGTH])

    colour = typed("colour") if typed("colour") in Colour.values else Colour.SLATE
    context = {
        "card": CardFace(typed("name"), typed("clue"), typed("text"), typed("picture")),
        "family": FamilyFace(typed("family"), colour, typed("emblem"), ()),
        "kind": "companion" if typed("companion") else "member",
    }
    if typed("small"):
        return render(request, "decks/_card.html", context | {"with_clue": True})
    return render(request, "decks/_large_card.html", context)
