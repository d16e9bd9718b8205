"""A photo sent for a card or an emblem, cleaned in a child process."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from games.decks.subprocesses.parent import run_in_child
from games.decks.timing import PHOTO_SECONDS


def clean_upload(chunks: Iterable[bytes], name: str) -> tuple[bytes, str]:
    """Its content and its suffix. The server only copies it to disk, in pieces."""
    Path(settings.WORK_ROOT).mkdir(exist_ok=True)
    # The sweep clears what is left there.
    with TemporaryDirectory(dir=settings.WORK_ROOT, ignore_cleanup_errors=True) as folder:
        with (path := Path(folder) / "upload").open("wb") as file:
            file.writelines(chunks)
        return run_in_child(_clean, path, name, seconds=PHOTO_SECONDS)


def _clean(path: Path, name: str) -> tuple[bytes, str]:
    from games.decks.photos.cleaning import clean_photo  # heavy, and the server never needs it

    return clean_photo(path.read_bytes(), name)
