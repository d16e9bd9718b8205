"""The encodings of text files: which one a file has, and what a person calls it."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.decks.limits import MAX_FILE_BYTES, DeckFileError

_ALL, _CYRILLIC = gettext_noop("All languages"), gettext_noop("Cyrillic")
_WESTERN, _CENTRAL = gettext_noop("Western Europe"), gettext_noop("Central Europe")

# A file's structure proves these. Any other is a guess, from how often its letters occur.
UNICODE = {
    **dict.fromkeys(["ascii", "utf-8", "utf-8-sig"], (_ALL, "UTF-8")),
    **dict.fromkeys(["utf-16", "utf-16-le", "utf-16-be"], (_ALL, "UTF-16")),
    "utf-32": (_ALL, "UTF-32"),
}
LEGACY = {
    "cp1252": (_WESTERN, "Windows"),
    "mac-roman": (_WESTERN, "Mac"),
    "cp850": (_WESTERN, "DOS"),
    "cp1250": (_CENTRAL, "Windows"),
    "iso8859-2": (_CENTRAL, "ISO"),
    "cp852": (_CENTRAL, "DOS"),
    "cp1251": (_CYRILLIC, "Windows"),
    "koi8-r": (_CYRILLIC, "KOI8"),
    "cp866": (_CYRILLIC, "DOS"),
    "cp1253": (gettext_noop("Greek"), "Windows"),
    "cp1254": (gettext_noop("Turkish"), "Windows"),
    "cp1255": (gettext_noop("Hebrew"), "Windows"),
    "cp1256": (gettext_noop("Arabic"), "Windows"),
}
CHOICES = ["utf-8", *LEGACY]
# Only what spreadsheets write, since each candidate adds wrong guesses: French DOS files would be
# taken for cp852.
CANDIDATES = {*UNICODE, *LEGACY} - {"cp852"}


def detect_encoding(content: bytes) -> str | None:
    """None if it is not text."""
    import chardet  # slow to load, and a workbook has no use for it

    return chardet.detect(
        content, max_bytes=MAX_FILE_BYTES, include_encodings=CANDIDATES, compat_names=False
    )["encoding"]


def encoding_label(encoding: str) -> str:
    languages, variant = (UNICODE | LEGACY)[encoding]
    return f"{_(languages)} ({variant})"


def wrong_encoding(encoding: str) -> DeckFileError:
    message = _("This file cannot be read as « %(name)s ». Choose another encoding.")
    return DeckFileError(message % {"name": encoding_label(encoding)})
