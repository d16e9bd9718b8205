"""The collections on offer."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST, require_safe

from games.decks.actions.editing import duplicate_collection
from games.decks.actions.history import record
from games.decks.faces import faces_of
from games.decks.models import Collection, is_editor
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
    }
    return render(request, "decks/collection.html", context)


@require_safe
def gauge(request: HttpRequest) -> HttpResponse:
    asked = set(request.GET.getlist("families"))
    ticked = [family for family in playable_families(request.user) if str(family.pk) in asked]
    size = next((size for size in FAMILY_SIZES if str(size) == request.GET.get("family_size")), 0)
    return render(request, "decks/_gauge.html", {"fit": Fit.of(ticked, size)})


@require_POST
def take_copy(request: HttpRequest, pk: int) -> HttpResponse:
    """A deck editor starts from a public collection, with the families that anyone sees."""
    editor = request.user
    if not is_editor(editor):
        raise PermissionDenied
    original = get_object_or_404(Collection.objects.visible_to(editor), pk=pk)
    families = playable_families(editor).filter(collection=original)
    copy = duplicate_collection(original, editor, list(families))
    record(editor, [copy], gettext_noop("Copy made"), new=True)
    messages.success(request, _("This copy is yours, and private."))
    return redirect("admin:decks_collection_change", copy.pk)
