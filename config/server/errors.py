"""Error responses, in a shape that the client can show: a page, a notice, or the API's JSON."""

import sys
from functools import lru_cache

from django.contrib.auth import SESSION_KEY
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views import defaults

from accounts.forms import LoginForm
from accounts.limits import disk
from accounts.models import User
from games.api.errors import Problem
from games.decks.limits import MAX_PASTED_BYTES, MB
from games.tables.offered import NotOffered

API = "/api/"
SECONDS_FOR_DATABASE = 5


def refusal(path: str, htmx: bool, status: int, message: str, retry_after: int = 0) -> HttpResponse:
    """Makes no query, since the database may be what failed."""
    headers = {"Cache-Control": "no-store"}
    if retry_after:
        headers["Retry-After"] = str(retry_after)
    if path.startswith(API):
        body = Problem(status, message).to_json()
        return JsonResponse(body, status=status, headers=headers)
    return HttpResponse(_page(htmx, status, message, get_language()), None, status, headers=headers)


@lru_cache(maxsize=256)  # a flood must cost less to refuse than to serve
def _page(htmx: bool, status: int, message: str, language: str) -> str:
    template = "site/_notice.html" if htmx else "site/refused.html"
    return render_to_string(template, {"status": status, "message": message})


def refuse(request: HttpRequest, status: int, message: str, retry_after: int = 0) -> HttpResponse:
    return refusal(request.path, "HX-Request" in request.headers, status, message, retry_after)


def unreadable() -> str:
    return _("This request could not be read. Go back, reload the page and try again.")


def _disk_full(request: HttpRequest) -> HttpResponse:
    return refuse(request, 503, disk.full_message(), disk.RETRY_SECONDS)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if disk.note_failure(exception):  # Django takes a session that it cannot save for a deleted one
        return _disk_full(request)
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        message = _(
            "This form holds too much: the limit is 10,000 fields, and %(most)d MB of text."
        )
        return refuse(request, 413, message % {"most": MAX_PASTED_BYTES // MB})
    return refuse(request, 400, unreadable())


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Someone else's page is as good as missing, so no answer here says which it is."""
    page = request.resolver_match
    template = "tables/joining/no_seat.html" if page and "table_id" in page.kwargs else "404.html"
    return _login_or_ban(request, 404) or render(request, template, status=404)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, NotOffered):
        return render(request, "site/not_offered.html", {"game": exception.args[0]}, status=403)
    return _login_or_ban(request, 403) or render(request, "403.html", status=403)


def _login_or_ban(request: HttpRequest, status: int) -> HttpResponse | None:
    """For someone who is logged out: why, if they were banned, and otherwise the login."""
    if not request.resolver_match or request.method != "GET" or request.user.is_authenticated:
        return None
    banned = User.objects.filter(is_active=False, is_erased=False)
    if banned.filter(pk=request.session.get(SESSION_KEY, 0)).exists():
        return render(request, "accounts/banned.html", status=status)
    context = {"form": LoginForm(request), "next": request.get_full_path(), "refused": True}
    response = render(request, "accounts/login.html", context, status=status)
    add_never_cache_headers(response)
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    if disk.note_failure(sys.exception()):
        return _disk_full(request)
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        message = _(
            "The site cannot reach its database for now. Every move already played is safe. "
            "Try again in a moment."
        )
        return refuse(request, 503, message, SECONDS_FOR_DATABASE)
    if request.path.startswith(API):
        return refuse(request, 500, _("The fault is ours. Every move already played is safe."))
    return defaults.server_error(request)
