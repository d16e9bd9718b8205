"""Failed logins, which django-axes counts by account and address together."""

import math
from copy import copy
from typing import Any

from axes.handlers.database import AxesDatabaseHandler
from axes.models import AccessAttempt
from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.names import username_key


def attempt_key(username: str) -> str:
    """A digest, since what is typed as a username is sometimes a password."""
    return salted_hmac("accounts.lockouts", username_key(username), algorithm="sha256").hexdigest()


def attempts_on(username: str) -> QuerySet[AccessAttempt]:
    return AccessAttempt.objects.filter(username=attempt_key(username))


def account_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return attempt_key((credentials or {}).get("username") or "")


class MinimalAttemptsHandler(AxesDatabaseHandler):
    """Stores no form, query or header of a failed login, which Axes has no setting for.

    It blanks attributes that Axes puts on the request, so Axes is bounded to one major release.
    """

    def user_login_failed(
        self, sender: Any, credentials: dict[str, Any], request: Any = None, **kwargs: Any
    ) -> None:
        bare = copy(request)
        bare.GET = bare.POST = QueryDict()
        bare.axes_user_agent = bare.axes_http_accept = bare.axes_path_info = ""
        super().user_login_failed(sender, credentials, bare, **kwargs)
        request.axes_locked_out, request.axes_credentials = bare.axes_locked_out, credentials


def locked_out(request: Any, response: HttpResponse, credentials: dict[str, Any]) -> HttpResponse:
    attempts = attempts_on(credentials.get("username") or "")
    attempt = attempts.filter(ip_address=request.axes_ip_address).first()
    waited = timezone.now() - (attempt.attempt_time if attempt else timezone.now())
    seconds = max(1, math.ceil((settings.AXES_COOLOFF_TIME - waited).total_seconds()))
    context = {"minutes": math.ceil(seconds / 60)}
    page = render(request, "accounts/locked_out.html", context, status=429)
    page["Retry-After"] = seconds
    return page
