"""What is refused before Django spends a thread on it: too many requests, and too big a one."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.limits import (
    API_CALLS,
    FILES,
    MAX_FORM_BYTES,
    PAGES,
    VISITORS_SOCKETS,
    Limit,
    disk,
    scaled,
)
from accounts.limits.counters import count
from accounts.limits.rate_limits import network_of, recognised
from accounts.live.consumers import person_of
from accounts.live.threads import Priority, run
from accounts.models import User
from config.server.errors import API, refusal, unreadable
from config.server.middleware import NUL
from config.server.security import with_policy
from games.decks.limits import MAX_FILE_BYTES, MB, too_heavy

MAX_SOCKET_PARAMETERS = 100
FILE_ADDRESSES = ("/static/", "/emoji/", "/pictures/")
PANEL = "/admin/"
MAX_BODY_BYTES = MAX_FILE_BYTES + MB  # a file, and the form around it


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


async def too_big(asker: Asker, size: int) -> HttpResponse | None:
    """For a body that is more than a form."""
    if not asker.path.startswith(PANEL):
        return asker.refusal(413, _more_than_a_form)
    if size > MAX_BODY_BYTES:
        return asker.refusal(413, too_heavy)
    if not await asker.is_editor():
        return asker.refusal(413, lambda: _("Log in as a deck editor to send a file."))
    return None


def _more_than_a_form() -> str:
    message = _("This request weighs more than %(most)d KB, which is the limit.")
    return message % {"most": MAX_FORM_BYTES // 1024}


@dataclass
class Body:
    """Stops one that turns out too big, which Django would first write to disk whole."""

    asker: Asker
    receive: Any
    send: Any
    allowed: int = MAX_FORM_BYTES
    received: int = 0

    async def admits(self, size: int) -> bool:
        if size <= self.allowed:
            return True
        if refused := await too_big(self.asker, size):
            await answer(refused, self.send)
            return False
        self.allowed = MAX_BODY_BYTES
        return True

    async def next_part(self) -> Any:
        message = await self.receive()
        self.received += len(message.get("body", b""))
        return message if await self.admits(self.received) else {"type": "http.disconnect"}


def too_many_requests(asker: Asker) -> HttpResponse | None:
    """Someone who is recognised never suffers from what others do at their address."""
    limit = API_CALLS if asker.path.startswith(API) else PAGES
    if asker.path.startswith(FILE_ADDRESSES):
        limit = FILES
    if asker.caller:
        counts = [(limit.each, f"person {asker.caller.handle}")]
    else:  # a visitor can make up a new cookie each time, so their address is counted too
        claimed = asker.credential or asker.cookies.get(settings.CSRF_COOKIE_NAME)
        counts = [(limit.each, f"browser {hash(claimed)}")] if claimed else []
        counts.append((limit.address, asker.address))
    for figure, who in counts:
        if wait := count(limit, most := scaled(figure), who, shared=False):
            return asker.past(limit, most, wait)
    return None


class Guard:
    """For requests, and for the handshakes of sockets."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self.visitors_sockets: Counter[str] = Counter()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "http":
            await self.request(Asker(scope), receive, with_policy(send))
        else:
            await self.socket(Asker(scope), receive, send)

    async def request(self, asker: Asker, receive: Any, send: Any) -> None:
        if refused := too_many_requests(asker) or _unreadable(asker):
            await answer(refused, send)
            return
        body, declared = Body(asker, receive, send), asker.headers.get(b"content-length", b"")
        if await body.admits(int(declared[:30]) if declared.isdigit() else 0):
            try:
                await self.inner(asker.scope, body.next_part, send)
            except OSError as error:  # Django writes a big body to a file before it handles errors
                if not disk.note_failure(error):
                    raise
                await answer(asker.refusal(503, disk.full_message, disk.RETRY_SECONDS), send)

    async def socket(self, asker: Asker, receive: Any, send: Any) -> None:
        """Its own consumer counts a person's."""
        refused, visitor = too_many_requests(asker), int(not asker.caller)
        if asker.scope.get("query_string", b"").count(b"&") >= MAX_SOCKET_PARAMETERS:
            refused = asker.refusal(400, unreadable)
        most = scaled(VISITORS_SOCKETS.address)
        if not refused and visitor and self.visitors_sockets[asker.address] >= most:
            refused = asker.past(VISITORS_SOCKETS, most)
        if refused:
            await receive()
            if "websocket.http.response" in asker.scope.get("extensions", ()):
                await answer(refused, send, "websocket.http")
            else:
                await send({"type": "websocket.close"})
            return
        self.visitors_sockets[asker.address] += visitor
        try:
            await self.inner(_without_nul_cookies(asker.scope), receive, send)
        finally:
            self.visitors_sockets[asker.address] -= visitor
            if not self.visitors_sockets[asker.address]:
                del self.visitors_sockets[asker.address]


def _without_nul_cookies(scope: Any) -> Any:
    """As `Intake` does for pages: a cookie may spell NUL in octal."""
    headers = [
        (name, text)
        for name, text in scope["headers"]
        if name != b"cookie" or NUL not in "".join(parse_cookie(text.decode("latin-1")).values())
    ]
    return scope | {"headers": headers}


def _unreadable(asker: Asker) -> HttpResponse | None:
    """Django decodes these parameters with any codec that they name, outside its error handling."""
    kinds = b",".join(text for name, text in asker.scope["headers"] if name == b"content-type")
    return asker.refusal(400, unreadable) if b"*" in kinds.partition(b";")[2] else None
