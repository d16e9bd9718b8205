"""Deleting the files of photos that nothing uses. Others may share a file, so all are asked."""

import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from games.decks.models import Card, CopiedPhoto, Family
from games.decks.pictures import is_photo, staged_files, staging_folder, stored_file, unused_folder
from games.decks.timing import DRAFT_KEPT_FOR, UNUSED_KEPT_FOR


def delete_unused(photos: set[str]) -> set[str]:
    """At once. Returns those that are still in use."""
    kept = photos & _wanted()
    for photo in photos - kept:
        stored_file(photo).unlink(missing_ok=True)
        (unused_folder() / photo).unlink(missing_ok=True)
    return kept


def sweep_photos() -> None:
    """An unused photo is first set aside, where it is neither served nor backed up.

    It comes back if it is named again, so a site started on the wrong database loses nothing.
    """
    _delete_older(staging_folder("").glob("*/*"), DRAFT_KEPT_FOR)
    aside = unused_folder()
    stored, unused = _photos_in(Path(settings.MEDIA_ROOT)), _photos_in(aside)
    if not (stored or unused):
        return
    wanted = _wanted()
    for photo in unused & wanted:
        with suppress(FileNotFoundError):  # withdrawn meanwhile
            (aside / photo).replace(stored_file(photo))
    for photo in stored - wanted:
        aside.mkdir(exist_ok=True)
        with suppress(FileNotFoundError):
            os.utime(stored_file(photo))
            stored_file(photo).replace(aside / photo)
    _delete_older(aside.glob("*"), UNUSED_KEPT_FOR)


def _wanted() -> set[str]:
    """Read in the order that a photo travels, so that one on its way is seen at some stage."""
    wanted = {file.name for file in staged_files("*")}
    for rows, field in [
        (Card.objects.all(), "picture"),
        (Family.objects.all(), "emblem"),
        (CopiedPhoto.objects.in_use(), "picture"),
    ]:
        wanted.update(rows.order_by().values_list(field, flat=True).distinct())
    return wanted


def _photos_in(folder: Path) -> set[str]:
    return {file.name for file in folder.glob("*") if is_photo(file.name)}


def _delete_older(files: Iterable[Path], age: timedelta) -> None:
    limit = (timezone.now() - age).timestamp()
    for file in list(files):
        with suppress(OSError):
            if file.stat().st_mtime < limit:
                file.unlink()
