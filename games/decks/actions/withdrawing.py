"""Withdrawing photos: from all that is an editor's, or for an administrator from everything."""

import shutil
from collections import defaultdict

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_noop

from accounts.models import User
from games.decks.actions.copies import copy_without
from games.decks.actions.editing import give_emblem
from games.decks.actions.history import record
from games.decks.actions.photo_files import delete_unused
from games.decks.files.uploads import UPLOAD
from games.decks.models import Card, CopiedPhoto, Family, Job
from games.decks.photos.withdrawn import note_withdrawn
from games.decks.pictures import staged_files, staging_folder
from games.decks.signals import copy_replaced


def withdraw_photos(editor: User, photos: set[str]) -> set[str]:
    """Returns those that someone else still uses. If it is cut short, it can be run again."""
    _remove_from_imports(editor, photos)
    collections = _remove_from_families(editor, photos)
    for _pass in range(2):  # the second is for a game that was being set during the first
        collections |= _remove_from_games(editor, photos)
    _delete_printouts(collections)
    return delete_unused(photos)


def _remove_from_imports(editor: User, photos: set[str]) -> None:
    imports = Job.objects.exclude(step=Job.Step.PRINT)
    imports = imports.all() if editor.is_superuser else imports.filter(owner=editor)
    for job in imports:
        note_withdrawn(job, photos)
    # One that is being saved has read its cards already: it either ends first, or starts again.
    imports.filter(step=Job.Step.SAVE, state=Job.State.RUNNING).update(state=Job.State.WAITING)
    own = {staging_folder(editor.pk), *(job.folder for job in imports)}
    read = {job.folder for job in imports if job.step != Job.Step.READ or not job.under_way}
    for file in list(staged_files("*")):
        if file.name in photos and (editor.is_superuser or file.parent in own):
            file.unlink(missing_ok=True)
            if file.parent in read:  # the zip that it came in is no longer needed
                (file.parent / UPLOAD).unlink(missing_ok=True)


@transaction.atomic
def _remove_from_families(editor: User, photos: set[str]) -> set[int | None]:
    """Returns their collections."""
    showing = Q(emblem__in=photos) | Q(
        pk__in=Card.objects.filter(picture__in=photos).values("family")
    )
    # Locked as by a family's page, which would otherwise write the photo back.
    mine = Family.objects.withdrawable_by(editor).select_for_update(no_key=True)
    families = list(mine.filter(showing).order_by("pk"))
    Card.objects.filter(family__in=families, picture__in=photos).update(picture="")
    for family in families:
        if family.emblem in photos:
            give_emblem(family, [card.picture for card in family.cards.all()])
    record(editor, families, gettext_noop("Photo withdrawn."))
    return {family.collection_id for family in families}


def _remove_from_games(editor: User, photos: set[str]) -> set[int | None]:
    """Returns their collections. Every process remembers copies, so games are given new ones.

    A year's games take seconds. So each copy has a transaction of its own, between which moves
    pass, and the newest go first, since those are on screens.
    """
    by_copy = defaultdict[str, list[CopiedPhoto]](list)
    copied = CopiedPhoto.objects.withdrawable_by(editor).in_use().filter(picture__in=photos)
    for photo in copied.order_by("-pk"):
        by_copy[photo.copy_id].append(photo)
    for digest, unwanted in by_copy.items():
        copy_replaced.send(CopiedPhoto, old=digest, new=copy_without(digest, unwanted).pk)
    return {photo.collection_id for unwanted in by_copy.values() for photo in unwanted}


def _delete_printouts(collections: set[int | None]) -> None:
    """Those of deleted collections too. One that is still waiting will read today's cards."""
    begun = Job.objects.filter(step=Job.Step.PRINT).exclude(state=Job.State.WAITING)
    for job in begun:
        if job.collection_id in collections | {None}:
            folder = job.folder
            job.delete()
            shutil.rmtree(folder, ignore_errors=True)
