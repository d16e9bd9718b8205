"""Django's views, run in turn on the threads of `accounts.live.threads`.

Django's own ASGI handler starts a thread and a database connection for every request, with no
bound, and goes back and forth between that thread and the loop at each middleware. No setting
changes that, so this subclass calls that handler's undocumented methods. Django is bounded to one
feature release, and every test that goes through `config.asgi` runs them.
"""

import asyncio
import re
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

from accounts.live.threads import Priority, run
from config.server.guard import CLASS_LIST

HEALTH = "/healthz"
MOVES = re.compile(r"/tables/\w+/(move|go-on|uncover)/|/api/v1/tables/\w+/moves")
ANSWERS = re.compile(r"/tables/\w+/(question|answer)/")
# These may wait long for a child process, to read a photo or a file, and must leave threads over.
ADMIN, WAITING_AT_ONCE = "/admin/", 5


class QueuedHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._waiting_slots = asyncio.Semaphore(WAITING_AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            request, refusal = self.create_request(scope, body)
            response = refusal if request is None else await self._answer(request, receive)
            if response is not None:
                await self._send(response, receive, send)

    async def _answer(self, request: HttpRequest, receive: Any) -> HttpResponseBase | None:
        """`None` if the browser left first, which spares a page that nobody would see."""
        if request.path == HEALTH:
            # Neither the queue nor a session may make it wait for a database that hangs.
            request.COOKIES = {}
            return await asyncio.to_thread(self._respond, request)
        answering = self._queued(request)
        return await (_unless_gone(answering, receive) if request.method == "GET" else answering)

    async def _queued(self, request: HttpRequest) -> HttpResponseBase:
        moves = request.method == "POST" and MOVES.fullmatch(request.path)
        others = Priority.ANSWER if ANSWERS.fullmatch(request.path) else Priority.PAGE
        priority = Priority.MOVE if moves else others
        may_wait = request.path.startswith(ADMIN) or CLASS_LIST.fullmatch(request.path)
        async with self._waiting_slots if may_wait else nullcontext():
            return await run(priority, self._respond, request, client=_client(request))

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        signals.request_started.send(sender=type(self))
        response = self.get_response(request)
        if not response.streaming:
            response.close()  # which gives the connection back, before a slow client reads
        return response

    async def _send(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        if not response.streaming:
            await self.send_response(response, send)
            return
        try:
            await _unless_gone(self.send_response(response, send), receive)
        finally:
            await asyncio.to_thread(response.close)


def _client(request: HttpRequest) -> str | None:
    """Names the browser, unchecked: enough to keep its flood behind the others' requests."""
    cookies = map(request.COOKIES.get, (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME))
    return request.META.get("HTTP_AUTHORIZATION") or next(filter(None, cookies), None)


async def _unless_gone(job: Any, receive: Any) -> Any:
    """Once a request's body is read, the only message left to receive is its disconnection."""
    working, leaving = asyncio.ensure_future(job), asyncio.ensure_future(receive())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        return working.result() if working.done() else None
    finally:
        working.cancel()
        leaving.cancel()
