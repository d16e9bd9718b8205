"""What every page does about the person who asks for it."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from accounts.access import AccountNeeded
from accounts.actions import note_visit
from accounts.allowances import forget_caller, note_caller
from accounts.models import SiteRules


class PersonMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # A page's dozens of pictures are the same for everyone, and need no query.
        picture = request.headers.get("Accept", "").startswith("image/")
        known = settings.SESSION_COOKIE_NAME in request.COOKIES
        if known and not picture and request.user.is_authenticated:
            note_visit(request.user)
            language = request.session.get("language") or request.user.language
            note_caller(request.COOKIES[settings.SESSION_COOKIE_NAME], request.user, language)
            if language:
                translation.activate(language)
                request.LANGUAGE_CODE = language
        elif known and not picture:
            forget_caller(request.COOKIES[settings.SESSION_COOKIE_NAME])
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, AccountNeeded):
            return None
        # A guest who registers keeps their games.
        registers = request.user.is_authenticated and SiteRules.current().registration_open
        return redirect_to_login(request.get_full_path(), "register" if registers else "login")
