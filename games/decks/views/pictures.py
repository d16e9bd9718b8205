"""Uploaded pictures. They hold no secret and never change, so anyone may fetch and keep them."""

import mimetypes

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.decks.pictures import shown_file

HEADERS = {
    "Cache-Control": "public, max-age=31536000, immutable",
    "Content-Security-Policy": "default-src 'none'; sandbox",  # an SVG never runs as a page
}


@require_safe
def picture(request: HttpRequest, name: str) -> HttpResponse:
    path = shown_file(name)
    if not (path and path.is_file()):
        raise Http404
    return HttpResponse(path.read_bytes(), mimetypes.guess_type(path)[0], headers=HEADERS)
