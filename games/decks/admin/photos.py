"""The page that lists an editor's photos, wherever they are, and withdraws them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.admin.base import panel_page, person_of
from accounts.models import User
from games.decks.actions.withdrawing import withdraw_photos
from games.decks.admin.base import asked_collection
from games.decks.models import Card, Collection, CopiedPhoto, Family
from games.decks.pictures import PHOTO_NAME, is_photo, staging_folder

PHOTOS_A_PAGE = 60


@dataclass(slots=True)
class Uses:
    """Where a photo is. With none, it was sent for a card that is not saved yet."""

    names: Counter[str] = field(default_factory=Counter)
    collections: Counter[str] = field(default_factory=Counter)
    played: bool = False


def withdraw(request: HttpRequest) -> HttpResponse:
    editor, collection = person_of(request), None
    if request.GET.get("collection") and not (collection := asked_collection(request)):
        raise Http404
    ticked = set(request.POST.getlist("photo"))
    # A withdrawal reaches all their collections, so its confirmation names them all.
    photos = _photos_of(editor, None if ticked else collection)
    chosen = {photo: uses for photo, uses in photos.items() if photo in ticked}
    if chosen and "confirm" in request.POST:
        _report(request, len(chosen), len(withdraw_photos(editor, set(chosen))))
    elif chosen:
        context = {"title": _("Withdraw for good?"), "photos": chosen.items()}
        return panel_page(request, "admin/decks/photos/confirm.html", **context)
    if request.method == "POST":
        return redirect(request.get_full_path())
    page = Paginator(list(photos.items()), PHOTOS_A_PAGE).get_page(request.GET.get("p"))
    return panel_page(
        request, "admin/decks/photos/list.html", title=_("Photos"), page=page, collection=collection
    )


def _photos_of(editor: User, collection: Collection | None) -> dict[str, Uses]:
    families = Family.objects.withdrawable_by(editor).order_by("collection__name", "position", "pk")
    copied = CopiedPhoto.objects.withdrawable_by(editor).in_use()
    if collection:
        families = families.filter(collection=collection)
        copied = copied.filter(Q(collection=collection) | Q(family_key__in=families.values("key")))
    cards = Card.objects.filter(family__in=families, picture__regex=PHOTO_NAME)
    cards = cards.order_by("family__collection__name", "family__position", "family", "position")
    emblems = families.filter(emblem__regex=PHOTO_NAME)
    photos = defaultdict[str, Uses](Uses)
    for photo, name, where in (
        *cards.values_list("picture", "name", "family__collection__name"),
        *emblems.values_list("emblem", "name", "collection__name"),
    ):
        photos[photo].names[name] += 1
        photos[photo].collections[where] += 1
    for photo, name in copied.values_list("picture", "name").order_by("name").distinct():
        photos[photo].names[name] += 1
        photos[photo].played = True
    if not collection:
        staged = staging_folder("*" if editor.is_superuser else editor.pk)
        for file in sorted(staged.parent.glob(f"{staged.name}/*")):
            if is_photo(file.name):
                photos.setdefault(file.name, Uses())
    return photos


def _report(request: HttpRequest, count: int, shared: int) -> None:
    done = ngettext("%(count)d photo is withdrawn.", "%(count)d photos are withdrawn.", count)
    messages.success(request, done % {"count": count})
    if shared:
        warning = ngettext(
            "Someone else has their own copy of %(count)d photo. "
            "An administrator can withdraw it everywhere.",
            "Someone else has their own copy of %(count)d photos. "
            "An administrator can withdraw them everywhere.",
            shared,
        )
        messages.warning(request, warning % {"count": shared})
