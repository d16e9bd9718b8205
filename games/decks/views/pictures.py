"""Photos and our own drawings. A photo's address cannot be guessed, which is what guards it."""

import mimetypes

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.decks.pictures import is_photo, shown_file

HEADERS = {
    "Cache-Control": "public, max-age=31536000, immutable",
    "Content-Security-Policy": "default-src 'none'; sandbox",  # an SVG never runs as a page
}
# A photo may be withdrawn: no proxy keeps it, and a browser only for about a lesson.
PHOTO_HEADERS = HEADERS | {"Cache-Control": "private, max-age=3600"}


@require_safe
def picture(request: HttpRequest, name: str) -> HttpResponse:
    path = shown_file(name)
    if not (path and path.is_file()):
        raise Http404
    headers = PHOTO_HEADERS if is_photo(name) else HEADERS
    return HttpResponse(path.read_bytes(), mimetypes.guess_type(path)[0], headers=headers)
