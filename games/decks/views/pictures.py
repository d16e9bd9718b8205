"""Photos and our own drawings. A photo's address cannot be guessed, which is what guards it."""

import mimetypes
from collections.abc import Callable
from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.decks.pictures import is_photo, shown_file
from games.decks.unnamed import picture_behind, read_unnamed

HEADERS = {
    "Cache-Control": "public, max-age=31536000, immutable",
    "Content-Security-Policy": "default-src 'none'; sandbox",  # an SVG never runs as a page
}
# A photo may be withdrawn: no proxy keeps it, and a browser only for about a lesson.
PHOTO_HEADERS = HEADERS | {"Cache-Control": "private, max-age=3600"}


@require_safe
def picture(request: HttpRequest, name: str) -> HttpResponse:
    return _served(name, Path.read_bytes)


@require_safe
def unnamed(request: HttpRequest, name: str) -> HttpResponse:
    return _served(picture_behind(name), read_unnamed)


def _served(name: str, read: Callable[[Path], bytes]) -> HttpResponse:
    path = shown_file(name)
    if not (path and path.is_file()):
        raise Http404
    headers = PHOTO_HEADERS if is_photo(name) else HEADERS
    return HttpResponse(read(path), mimetypes.guess_type(path)[0], headers=headers)
