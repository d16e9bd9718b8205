"""What leaders of groups may store, each and all together. Editors have no quota.

Nothing is kept in a counter: what is stored is counted before a change and after it, under a lock.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from accounts.limits import LEADERS_CARDS, LEADERS_PHOTO_MB, MAX_FORM_BYTES, scaled
from accounts.models import SiteRules, User
from games.decks.files.uploads import UPLOAD
from games.decks.limits import MB, DeckFileError
from games.decks.models import Card, Collection, Collections, CopiedPhoto, Family, Job
from games.decks.pictures import is_photo, staging_folder, stored_file, unused_folder


class QuotaError(DeckFileError):
    """Nothing was stored. Its message says how to make room."""


class Usage(NamedTuple):
    cards: int
    photo_bytes: int

    @property
    def photo_mb(self) -> float:
        return self.photo_bytes / MB


def quota_each() -> Usage:
    return Usage(scaled(LEADERS_CARDS.each), scaled(LEADERS_PHOTO_MB.each * MB))


def site_ceiling() -> Usage:
    return Usage(scaled(LEADERS_CARDS.site), scaled(LEADERS_PHOTO_MB.site * MB))


def usage_of(person: User) -> Usage:
    """With the photos that their games keep, and those that wait for a card or in an import."""
    theirs = Collection.objects.filter(owner=person, public=False)
    played = CopiedPhoto.objects.in_use().filter(editor=person).exclude(collection__public=True)
    photos = _photos_in(theirs) | set(played.values_list("picture", flat=True))
    sizes = {photo: _size(stored_file(photo)) for photo in photos}
    return Usage(_cards_in(theirs), sum((sizes | _waiting([person.pk])).values()))


class Quota:
    """One person's, from before a change."""

    def __init__(self, person: User) -> None:
        self.person = person
        self.before = None if person.is_staff else usage_of(person)

    def check(self) -> None:
        """Only what has grown is refused, so someone past a limit can still correct and delete."""
        if self.before is None:
            return
        now, each, site = usage_of(self.person), quota_each(), site_ceiling()
        if now.cards > self.before.cards:
            if now.cards > each.cards:
                raise _too_many_cards(now.cards, each.cards)
            if _site_cards() > site.cards:
                raise _site_is_full_of_cards(site.cards)
        if now.photo_bytes > self.before.photo_bytes:
            if now.photo_bytes > each.photo_bytes:
                raise _too_many_photos(each.photo_bytes)
            if _site_photo_bytes() > site.photo_bytes:
                raise _site_is_full_of_photos(site.photo_bytes)
        self.before = now


@contextmanager
def within_quota(person: User) -> Iterator[Quota]:
    """A transaction that is undone, with a `QuotaError`, if it takes them or the site past a limit.

    All leaders' saves take turns, so enter it before locking any other row.
    """
    with transaction.atomic():
        if not person.is_staff:
            SiteRules.objects.select_for_update().get_or_create(pk=SiteRules.current().pk)
        quota = Quota(person)
        yield quota
        quota.check()


def _cards_in(collections: Collections) -> int:
    """An empty family or collection counts as a card, or there could be any number of them."""
    return (
        Card.objects.filter(family__collection__in=collections).count()
        + Family.objects.filter(collection__in=collections, cards=None).count()
        + collections.filter(families=None).count()
    )


def _photos_in(collections: Collections) -> set[str]:
    cards = Card.objects.filter(family__collection__in=collections).order_by()
    families = Family.objects.filter(collection__in=collections).order_by()
    pictures = cards.values_list("picture").union(families.values_list("emblem"))
    return {picture for (picture,) in pictures if is_photo(picture)}


def _of_editors() -> Q:
    """The ceiling counts all the rest, so that deleting an account makes no room for a new one."""
    return Q(public=True) | Q(owner__is_staff=True)


def _site_cards() -> int:
    return _cards_in(Collection.objects.exclude(_of_editors()))


def _site_photo_bytes() -> int:
    """From the disk, where the photo of a deleted card stays for some days."""
    sizes = _photo_sizes(Path(settings.MEDIA_ROOT)) | _photo_sizes(unused_folder())
    editors = set(User.objects.filter(is_staff=True).values_list("pk", flat=True))
    senders = {int(folder.name) for folder in staging_folder("").glob("[0-9]*")}
    senders.update(Job.objects.exclude(owner=None).values_list("owner", flat=True))
    sizes |= _waiting(senders - editors)
    free = _photos_in(Collection.objects.filter(_of_editors()))
    return sum(size for name, size in sizes.items() if name not in free)


def _waiting(people: Iterable[int]) -> dict[str, int]:
    """Sizes by name. A file no bigger than a form is left out: a lesson can always be pasted."""
    sizes: dict[str, int] = {}
    for person in people:
        sizes |= _photo_sizes(staging_folder(person))
    for job in Job.objects.filter(owner__in=people).only("pk"):
        sizes |= _photo_sizes(job.folder)
        if (sent := _size(job.folder / UPLOAD)) > MAX_FORM_BYTES:
            sizes[job.id] = sent
    return sizes


def _photo_sizes(folder: Path) -> dict[str, int]:
    with suppress(FileNotFoundError), os.scandir(folder) as files:
        return {file.name: _size(file) for file in files if is_photo(file.name)}
    return {}


def _size(file: Path | os.DirEntry[str]) -> int:
    with suppress(FileNotFoundError):  # withdrawn meanwhile
        return file.stat().st_size
    return 0


def _number(number: float) -> str:
    return number_format(round(number), force_grouping=True)


def _too_many_cards(count: int, most: int) -> QuotaError:
    message = _(
        "Nothing was saved: you would have %(count)s cards, and a group’s leader may keep "
        "%(most)s. Export and delete a collection that you no longer use."
    )
    return QuotaError(message % {"count": _number(count), "most": _number(most)})


def _too_many_photos(most: int) -> QuotaError:
    message = _(
        "Nothing was saved: a group’s leader may keep %(most)s MB of photos. "
        "Withdraw some under Photos, or cancel an import that is waiting."
    )
    return QuotaError(message % {"most": _number(most / MB)})


def _site_is_full_of_cards(most: int) -> QuotaError:
    message = _(
        "Nothing was saved: this site keeps at most %(most)s cards for all the leaders of groups "
        "together. Delete a collection that you no longer use, or tell whoever runs the site."
    )
    return QuotaError(message % {"most": _number(most)})


def _site_is_full_of_photos(most: int) -> QuotaError:
    message = _(
        "Nothing was saved: this site keeps at most %(most)s MB of photos for all the leaders of "
        "groups together. Withdraw some of yours under Photos, or tell whoever runs the site."
    )
    return QuotaError(message % {"most": _number(most / MB)})
