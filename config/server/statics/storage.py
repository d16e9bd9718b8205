"""Static files under hashed names. They collect themselves, so that users have no step to run.

Both storages override methods that Django does not document, each for the reason given beside it.
Django is bounded to one feature release, and tests/config/server/test_statics.py covers them.
"""

import hashlib
import re
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import ManifestStaticFilesStorage
from django.core.files.storage import FileSystemStorage
from django.core.management import CommandError
from django.utils.translation import gettext as _
from filelock import FileLock
from whitenoise.storage import CompressedManifestStaticFilesStorage

from games.decks.pictures import EMOJI_PATH, emoji_url

# All that pages use of libraries' files. The rest would take seconds to collect.
LIBRARY_FILES = [
    "django_htmx/htmx-2.min.js",
]
CSS_URL = r"""(?P<matched>url\((["']?)(?P<url>.*?)\2\))"""
JS_IMPORT = r"""(?P<matched>(?P<start>\b(?:from|import)\s*\(?)["'](?P<url>[./][\w./-]+\.js)["'])"""
CHECKSUM = "checksum"

Sources = dict[str, tuple[FileSystemStorage, str]]


class CollectedStorage(ManifestStaticFilesStorage):
    """Django makes it when an address is first needed, which most commands never do."""

    def __init__(self) -> None:
        self._urls: dict[str, str] = {}
        try:
            super().__init__(location=collect(Path(settings.STATIC_ROOT)))
        except OSError as error:
            message = _(
                "The data folder %(folder)s cannot be used: %(cause)s. Set TABLEE_DATA_DIR."
            )
            blanks = {"folder": settings.DATA_DIR, "cause": error.strerror}
            raise CommandError(message % blanks) from error

    def url(self, name: str | None, force: bool = False) -> str:
        """A page asks for some twenty, and Django takes each apart and joins it again."""
        assert name
        if name not in self._urls:
            self._urls[name] = super().url(name, force)
        return self._urls[name]

    def stored_name(self, name: str) -> str:
        """A file that is missing costs its page a 404, and not a 500."""
        return self.hashed_files.get(name, name)


class Collector(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    max_post_process_passes = 20  # one for each level of imports, which must not form a cycle
    # Django's own for modules are experimental, and miss an import that ends with no semicolon.
    patterns = (("*.css", [CSS_URL]), ("*.js", [(JS_IMPORT, '%(start)s"%(url)s"')]))

    def url_converter(self, *args: Any) -> Callable[[re.Match[str]], str]:
        """Styles link to emoji, which are no static files and have a hash of their own."""
        usual = super().url_converter(*args)

        def convert(link: re.Match[str]) -> str:
            emoji = EMOJI_PATH.fullmatch(link["url"])
            return f'url("{emoji_url(emoji["code"])}")' if emoji else usual(link)

        return convert


def collect(root: Path) -> Path:
    """The folder that holds today's files, made if need be."""
    sources = _sources()
    files = [Path(storage.path(name)) for storage, name in sources.values()]
    folder = root / _digest([*files, Path(__file__)], *sources, emoji_url(""), django.__version__)
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(root / "collecting.lock"):
        if not _is_whole(folder):
            shutil.rmtree(folder, ignore_errors=True)
            _fill(folder, sources)
            (folder / CHECKSUM).write_bytes(_checksum(folder))
            # The last one stays: during an upgrade, an older process may still be serving it.
            others = [path for path in root.iterdir() if path.is_dir() and path != folder]
            for old in sorted(others, key=lambda path: path.stat().st_mtime)[:-1]:
                shutil.rmtree(old, ignore_errors=True)
    return folder


def _sources() -> Sources:
    folders = {
        name: Path(str(finders.find(name))).parents[name.count("/")] for name in LIBRARY_FILES
    }
    ours = Path(settings.STATICFILES_DIRS[0])
    for file in sorted(ours.rglob("[!.]*")):
        if file.is_file() and file.suffix != ".ttf":  # only PDFs use those
            folders[file.relative_to(ours).as_posix()] = ours
    storages = {folder: FileSystemStorage(folder) for folder in set(folders.values())}
    return {name: (storages[folder], name) for name, folder in folders.items()}


def _fill(folder: Path, sources: Sources) -> None:
    collector = Collector(location=folder)
    for name, (storage, _path) in sources.items():
        with storage.open(name) as file:
            collector.save(name, file)
    for _name, _hashed_name, outcome in collector.post_process(sources):
        if isinstance(outcome, Exception):
            raise outcome


def _is_whole(folder: Path) -> bool:
    """A kill or a power cut may leave a file short, and browsers would keep it for good."""
    return (folder / CHECKSUM).is_file() and (folder / CHECKSUM).read_bytes() == _checksum(folder)


def _checksum(folder: Path) -> bytes:
    files = [file for file in folder.rglob("*") if file.is_file() and file.name != CHECKSUM]
    return _digest(sorted(files)).encode()


def _digest(files: Iterable[Path], *words: str) -> str:
    digest = hashlib.sha256(" ".join(words).encode())
    for file in files:
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:12]
