"""Who a request claims to come from, and a refusal in their language."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.utils import translation

from accounts.limits import Limit
from accounts.limits.rate_limits import network_of, recognised
from accounts.live.consumers import person_of
from accounts.live.threads import Priority, run
from accounts.models import User
from config.server.errors import API, refusal


class Asker:
    """What a request's headers claim, none of it checked."""

    def __init__(self, scope: Any) -> None:
        self.scope, self.path, self.headers = scope, scope["path"], dict(scope["headers"])
        self.address = network_of((scope.get("client") or [""])[0])
        self.cookies: dict[str, str] = {}
        if self.path.startswith(API):
            self.credential = self.header(b"authorization").partition(" ")[2].strip()
        else:
            self.cookies = parse_cookie(self.header(b"cookie"))
            self.credential = self.cookies.get(settings.SESSION_COOKIE_NAME, "")
        self.caller = recognised(self.credential) if self.credential else None

    def header(self, name: bytes) -> str:
        return str(self.headers.get(name, b"").decode("latin-1"))

    def language(self) -> str:
        if self.caller and self.caller.language:
            return self.caller.language
        request = HttpRequest()
        request.COOKIES = self.cookies
        request.META["HTTP_ACCEPT_LANGUAGE"] = self.header(b"accept-language")
        return translation.get_language_from_request(request)

    def refusal(self, status: int, message: Callable[[], object], wait: int = 0) -> HttpResponse:
        with translation.override(self.language()):
            return refusal(self.path, b"hx-request" in self.headers, status, str(message()), wait)

    def past(self, limit: Limit, most: int, wait: float = 0) -> HttpResponse:
        with translation.override(self.language()):
            error = limit.reached(most, wait)
            htmx = b"hx-request" in self.headers
            return refusal(self.path, htmx, error.status, str(error), error.retry_after)

    async def is_editor(self) -> bool:
        try:
            person = await run(Priority.PAGE, person_of, self.credential)
        except DatabaseError:
            return False
        return isinstance(person, User) and person.is_staff


async def answer(response: HttpResponse, send: Any, kind: str = "http") -> None:
    response["X-Content-Type-Options"] = "nosniff"
    if kind == "http":
        response["Content-Length"] = len(response.content)
    headers = [(name.lower().encode(), text.encode()) for name, text in response.items()]
    start = {"status": response.status_code, "headers": headers}
    await send({"type": f"{kind}.response.start", **start})
    await send({"type": f"{kind}.response.body", "body": response.content})
