"""The collections on offer."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.decks.faces import faces_of
from games.decks.models import Collection
from games.decks.offers import Fit, by_collection, playable_families, shelves_of
from games.rules.families import FAMILY_SIZES

FAMILIES_A_PAGE = 30


@require_safe
def collections(request: HttpRequest) -> HttpResponse:
    groups = by_collection(playable_families(request.user))
    return render(request, "decks/collections.html", {"shelves": shelves_of(groups, request.user)})


@require_safe
def collection(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Collection.objects.visible_to(request.user), pk=pk)
    families = playable_families(request.user).filter(collection=shown)
    page = Paginator(families, FAMILIES_A_PAGE).get_page(request.GET.get("page"))
    faces = faces_of(page)
    context = {
        "collection": shown,
        "page": page,
        "families": faces,
        "has_companions": any(face.companions for face in faces),
        "editable": Collection.objects.editable_by(request.user).contains(shown),
        "copyable": Collection.objects.copyable_by(request.user).contains(shown),
    }
    return render(request, "decks/collection.html", context)


@require_safe
def gauge(request: HttpRequest) -> HttpResponse:
    asked = set(request.GET.getlist("families"))
    ticked = [family for family in playable_families(request.user) if str(family.pk) in asked]
    size = next((size for size in FAMILY_SIZES if str(size) == request.GET.get("family_size")), 0)
    return render(request, "decks/_gauge.html", {"fit": Fit.of(ticked, size)})
