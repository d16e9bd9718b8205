"""Django middleware that makes every view's input safe to store, and answers `LimitReached`."""

import codecs
from collections.abc import Callable

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, QueryDict

from accounts.limits import LimitReached
from config.server.errors import API, refuse
from games.api.errors import problem_of

NUL = "\0"  # which PostgreSQL refuses in any text, even one that is only searched for


class SanitiseInput:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Some of Python's codecs make lone surrogates, and some do not make text at all.
        if request.encoding and codecs.lookup(request.encoding).name != "utf-8":
            request.encoding = "utf-8"
        request.COOKIES = {name: text for name, text in request.COOKIES.items() if NUL not in text}
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if NUL in request.path and request.path.startswith(API):
            return problem_of(Http404()).response()
        if NUL in request.path:
            raise Http404
        # A parameter names something, and must not come to name something else.
        request.GET = _without_nul(request.GET, "\ufffd")  # type: ignore[assignment]
        if request.method == "POST" and not request.path.startswith(API):
            try:
                request.POST = _without_nul(request.POST)  # type: ignore[assignment]
            except (LookupError, ValueError) as error:  # a part's headers name their own codec
                raise BadRequest from error
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, LimitReached):
            return refuse(request, error.status, str(error), error.retry_after)
        return None


def _without_nul(fields: QueryDict, instead: str = "") -> QueryDict:
    if not any(NUL in text for name, texts in fields.lists() for text in (name, *texts)):
        return fields
    cleaned = QueryDict(mutable=True)
    for name, texts in fields.lists():
        cleaned.setlist(name.replace(NUL, instead), [_cleaned(text, instead) for text in texts])
    return cleaned


def _cleaned(text: str, instead: str) -> str:
    """A text of NULs alone becomes a zero-width space, so as not to pass for a blank choice."""
    return text and (text.replace(NUL, instead) or "\u200b")
