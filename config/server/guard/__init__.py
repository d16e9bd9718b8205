"""What is refused before Django spends a thread on it: too many requests, and too big a one."""

from collections import Counter
from typing import Any

from django.conf import settings
from django.http import HttpResponse, parse_cookie

from accounts.limits import API_CALLS, FILES, PAGES, VISITORS_SOCKETS, disk, scaled
from accounts.limits.counters import count
from config.server.errors import API, unreadable
from config.server.guard.askers import Asker, answer
from config.server.guard.bodies import Body
from config.server.intake import NUL
from config.server.security import with_policy

MAX_SOCKET_PARAMETERS = 100
FILE_ADDRESSES = ("/static/", "/emoji/", "/pictures/")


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
