"""Pictures that are dropped on a page: which card each is for, and saving one on its card."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.admin.base import person_of
from games.decks.actions.card_pictures import give_picture
from games.decks.admin.base import asked_collection
from games.decks.files.images import NamedCard, match_files
from games.decks.files.previews import preview
from games.decks.limits import DeckFileError
from games.decks.models import Card, Job
from games.decks.words import tidy

MOST_OFFERED = 12  # cards to choose from, for one file


@require_POST
def match(request: HttpRequest) -> HttpResponse:
    """By the files' names alone, so that one with no card is never sent."""
    try:
        cards = _cards(request)
    except DeckFileError as error:
        return JsonResponse({"error": str(error)}, status=400)
    paths, files = request.POST.getlist("files"), []
    for path, (named, rivalled) in zip(paths, match_files(paths, cards), strict=True):
        if not named:
            problem = _(
                "No card has the name of « %(name)s ». Rename it, or choose its card yourself."
            )
        elif len(named) > MOST_OFFERED:
            named, problem = (
                [],
                _("Many cards have the name of « %(name)s ». Choose its card yourself."),
            )
        elif len(named) > 1:
            problem = _("Several cards have the name of « %(name)s ». Choose:")
        elif rivalled:
            problem = _("« %(name)s » is not the only file for its card. To take this one:")
        else:
            problem = ""
        offered = [{"key": card.key, "label": card.label} for card in named]
        files.append({"cards": offered, "problem": problem % {"name": tidy(path)}})
    return JsonResponse({"files": files})


def _cards(request: HttpRequest) -> list[NamedCard]:
    """A preview's or a collection's, drawn or not. A family's page sends those being typed."""
    if "job" in request.GET:
        previewed = Job.objects.filter(step=Job.Step.READ, state=Job.State.DONE)
        job = get_object_or_404(previewed, pk=request.GET["job"], owner=request.user)
        deck = preview(job, job.answers).deck
        return [
            NamedCard(card.place, card.name, card.clue, family.name)
            for family in (deck.families if deck else [])
            for card in family.cards
        ]
    if "collection" in request.GET:
        if not (collection := asked_collection(request)):
            raise DeckFileError(_("This collection no longer exists."))
        cards = Card.objects.filter(family__collection=collection, family__archived=False)
        ordered = cards.order_by("family__position", "family_id", "position")
        return [
            NamedCard(*row) for row in ordered.values_list("key", "name", "clue", "family__name")
        ]
    typed = (map(tidy, request.POST.getlist(field)) for field in ("keys", "names", "clues"))
    try:
        return [NamedCard(key, name, clue) for key, name, clue in zip(*typed, strict=True)]
    except ValueError as error:
        raise BadRequest from error


@require_POST
def give(request: HttpRequest) -> HttpResponse:
    card, picture = (tidy(request.POST.get(field, "")) for field in ("card", "picture"))
    try:
        give_picture(person_of(request), card, picture)
    except DeckFileError as error:
        return JsonResponse({"error": str(error)}, status=400)
    return JsonResponse({"picture": picture})
