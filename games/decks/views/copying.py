"""Starting a collection of one's own from another."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from games.decks.actions.editing import duplicate_collection
from games.decks.actions.history import record
from games.decks.models import Collection, makes_decks
from games.decks.offers import playable_families
from games.decks.quotas import QuotaError, within_quota


@require_POST
def take_copy(request: HttpRequest, pk: int) -> HttpResponse:
    """With the families that anyone sees."""
    person = request.user
    if not makes_decks(person):
        raise PermissionDenied
    original = get_object_or_404(Collection.objects.copyable_by(person), pk=pk)
    families = playable_families(person).filter(collection=original)
    try:
        with within_quota(person):
            copy = duplicate_collection(original, person, list(families))
    except QuotaError as error:
        messages.error(request, str(error))
        return redirect("collection", pk)
    record(person, [copy], gettext_noop("Copy made"), new=True)
    messages.success(request, _("This copy is yours, and private."))
    return redirect("admin:decks_collection_change", copy.pk)
