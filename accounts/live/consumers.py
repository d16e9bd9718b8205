"""What every socket shares: its groups, its limits, a heartbeat, and logging out."""

import asyncio
import json
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.db import InterfaceError, OperationalError, transaction
from django.http import HttpRequest, QueryDict
from django.utils import timezone, translation

from accounts.limits import disk
from accounts.limits.rate_limits import forget_caller
from accounts.live.fanout import Fanout, Inbox, Message, broadcast
from accounts.live.heartbeats import Check, all_pass
from accounts.live.threads import Priority, run
from accounts.live.upgrades import is_outdated
from accounts.models import User, Viewer

# Closing with this code tells the page to load again, since it is no longer this viewer's.
RELOAD = 4000
TRY_AGAIN_LATER = 1013
TOO_MANY = 4429
# A tab that loaded again at once would overwrite the new cookies on their way to another tab.
SECONDS_FOR_COOKIES = 0.5

MAX_PAGE_SOCKETS = 60  # of one person, in each process
MAX_FRAMES_A_SECOND = 200  # of one socket, with as many again in a burst
MAX_NEWS_WAITING = 100

# An empty frame, to show that the socket is alive. A page takes silence for a dead one, so it gets
# this whenever its answer is slow to come.
NOTHING_NEW = "<!-- -->"
MAX_SILENCE = 1.5

logger = logging.getLogger(__name__)

_open_sockets = Counter[tuple[int, int]]()


def person_group(person: User) -> str:
    return f"person.{person.pk}"


def close_sockets(person_id: int, session_key: str | None = None) -> None:
    """On one browser or on all, once the change is committed. Each page then loads again."""
    group, message = person_group(User(pk=person_id)), {"type": "logout", "session": session_key}
    transaction.on_commit(lambda: broadcast(group, message), robust=True)


class LiveConsumer:
    """A socket that handles one thing at a time: a frame, a piece of news or a heartbeat.

    As in Channels, a message of type `a.b` goes to the method `a_b`. It is plain ASGI, since a
    Channels consumer makes two tasks and a hop to a thread for each message, and dies with Redis.
    """

    viewer: Viewer
    max_sockets = MAX_PAGE_SOCKETS

    def __init__(self, scope: Any, send: Any, fanout: Fanout) -> None:
        self.scope, self._asgi_send, self._fanout = scope, send, fanout
        self.closed = False
        self._groups: list[str] = []
        self._inbox, self._busy = Inbox(MAX_NEWS_WAITING), asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._heartbeat: asyncio.Task[None] | None = None
        self._counted_as: tuple[int, int] | None = None
        self._bucket_empty_at = time.monotonic()

    @classmethod
    def as_asgi(cls) -> Any:
        async def application(scope: Any, receive: Any, send: Any) -> None:
            await cls(scope, send, await Fanout.open())._serve(receive)

        return application

    async def _serve(self, receive: Any) -> None:
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await self.dispatch(message)
        finally:
            self.closed = True
            for task in self._tasks:
                task.cancel()
            if key := self._counted_as:
                _open_sockets[key] -= 1
                if not _open_sockets[key]:
                    del _open_sockets[key]
            self.disconnect()
            await self._fanout.leave(self._groups, self._inbox)

    async def dispatch(self, message: Message) -> None:
        async with self._busy:
            if not self.closed:
                await self.safely(getattr(self, message["type"].replace(".", "_")), message)

    async def safely(self, step: Callable[..., Awaitable[None]], *arguments: object) -> None:
        """Whatever goes wrong closes the socket, so that its client comes back and catches up."""
        try:
            await step(*arguments)
        except (OperationalError, InterfaceError) as error:
            if not disk.note_failure(error):
                logger.warning("A socket found the database down: %s", type(error).__name__)
            await self.close(TRY_AGAIN_LATER)
        except Exception:
            logger.exception("A socket failed")
            await self.close(1011)

    async def accept(self) -> None:
        await self._emit({"type": "websocket.accept"})

    async def send(self, text: str) -> None:
        await self._emit({"type": "websocket.send", "text": text})

    async def close(self, code: int) -> None:
        await self._emit({"type": "websocket.close", "code": code}, last=True)

    async def deny(self, status: int, headers: dict[str, str], body: bytes) -> None:
        """Refuses the handshake with an HTTP response."""
        lines = [(name.lower().encode(), value.encode()) for name, value in headers.items()]
        await self._emit(
            {"type": "websocket.http.response.start", "status": status, "headers": lines}
        )
        await self._emit({"type": "websocket.http.response.body", "body": body}, last=True)

    async def _emit(self, message: Message, last: bool = False) -> None:
        if self.closed:
            return
        self.closed = last
        try:
            await self._asgi_send(message)
        except (OSError, RuntimeError):  # the client has just gone, and the server knew it first
            self.closed = True

    def spawn(self, job: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        """Runs a job in a task that ends with the socket."""
        self._tasks.add(task := asyncio.create_task(job))
        task.add_done_callback(self._tasks.discard)
        return task

    def has_room(self) -> bool:
        """Counts this socket among its person's, unless they have too many."""
        if self.viewer.pk:
            key = (self.viewer.pk, self.max_sockets)  # pages and programs are counted apart
            if _open_sockets[key] >= self.max_sockets:
                return False
            self._counted_as = key
            _open_sockets[key] += 1
        return True

    async def begin(self, groups: list[str]) -> None:
        own = [person_group(self.viewer)] if self.viewer.is_authenticated else []
        self._groups = groups + own
        # Before the first read, so that no change falls in between.
        await self._fanout.join(self._groups, self._inbox)
        await self.accept()
        if not self.closed:
            self.spawn(self._relay())
            await self.catch_up()

    async def _relay(self) -> None:
        while True:
            await self.dispatch(await self._inbox.get())

    async def websocket_connect(self, message: Message) -> None:
        await self.connect()

    async def websocket_receive(self, message: Message) -> None:
        """Frames are limited by a leaky bucket that holds two seconds' worth."""
        now = time.monotonic()
        self._bucket_empty_at = max(self._bucket_empty_at, now) + 1 / MAX_FRAMES_A_SECOND
        if self._bucket_empty_at > now + 2:
            await self.too_fast()
        else:
            await self.receive(message.get("text"), message.get("bytes"))

    async def too_fast(self) -> None:
        await self.close(TOO_MANY)

    async def heartbeat(self, message: Message | None = None) -> None:
        """Runs the checks in a task of their own, so that a move does not wait for them."""
        if not self._heartbeat or self._heartbeat.done():
            self._heartbeat = self.spawn(self._run_checks())

    async def _run_checks(self) -> None:
        checks = self.checks()
        passed = bool(checks) and await all_pass(checks)
        self._heartbeat = None
        await self.dispatch({"type": "checks.passed" if passed else "checks.failed"})

    def checks(self) -> list[Check]:
        """While all of these pass, a heartbeat reads nothing. With none, it always catches up."""
        return []

    async def checks_passed(self, message: Message) -> None:
        """After a heartbeat that found nothing changed."""

    async def checks_failed(self, message: Message) -> None:
        await self.catch_up()

    async def connect(self) -> None:
        raise NotImplementedError

    async def receive(self, text_data: str | None, bytes_data: bytes | None) -> None:
        raise NotImplementedError

    async def catch_up(self) -> None:
        """Brings the client up to date from the database."""
        raise NotImplementedError

    def disconnect(self) -> None:
        """After the socket has ended, however it did."""


class PageConsumer(LiveConsumer):
    """Pages send JSON objects and get HTML. A heartbeat is `{"type": "ping"}`, and is answered."""

    query: QueryDict
    _keepalive: asyncio.TimerHandle | None = None
    _owes_answer = False

    async def connect(self) -> None:
        self.session_key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        self.viewer = await run(Priority.SOCKET, person_of, self.session_key)
        if not self.viewer.is_authenticated:
            forget_caller(self.session_key)
        self.query = QueryDict(self.scope["query_string"])
        language = self.query.get("language", "")
        translation.activate(language if language in dict(settings.LANGUAGES) else "en")
        if is_outdated(self.query):
            await self.accept()
            await self.reload_page()
        elif self.has_room():
            await self.begin(self.page_groups())
        else:  # the page polls instead
            await self.deny(429, {"Retry-After": "10"}, b"")

    async def accept(self) -> None:
        await super().accept()
        self._owe_answer()

    async def dispatch(self, message: Message) -> None:
        if message["type"] == "websocket.receive":
            self._owe_answer()
        await super().dispatch(message)

    async def send(self, text: str) -> None:
        self._owes_answer = False
        await super().send(text)

    def _owe_answer(self) -> None:
        """Unless something is sent within `MAX_SILENCE`, an empty frame is."""
        self._owes_answer = True
        if not self._keepalive:
            loop = asyncio.get_running_loop()
            self._keepalive = loop.call_later(MAX_SILENCE, self._send_keepalive)

    def _send_keepalive(self) -> None:
        self._keepalive = None
        if self.closed:
            return
        if self._owes_answer:
            self.spawn(super().send(NOTHING_NEW))
        self._owes_answer = False
        if self._busy.locked():  # frames that come meanwhile are not even read
            self._owe_answer()

    async def receive(self, text_data: str | None, bytes_data: bytes | None) -> None:
        try:
            frame = json.loads(text_data or "")
        except (ValueError, RecursionError):
            frame = None
        if disk.is_full():
            await self.close(TRY_AGAIN_LATER)  # the page then polls, and is told why
        elif isinstance(frame, dict) and frame.get("type") == "ping":
            await self.heartbeat()
        else:
            await self.receive_json(frame if isinstance(frame, dict) else {})

    def logged_in(self) -> Check:
        assert self.viewer.is_authenticated
        return Check(_still_logged_in, (self.session_key, self.viewer.pk, self.viewer.password))

    async def checks_passed(self, message: Message) -> None:
        await self.send(NOTHING_NEW)

    async def checks_failed(self, message: Message) -> None:
        if await run(Priority.SOCKET, person_of, self.session_key) == self.viewer:
            await self.catch_up()
        else:
            await self.reload_page()

    async def logout(self, message: dict[str, Any]) -> None:
        if message["session"] in (None, self.session_key):
            await asyncio.sleep(SECONDS_FOR_COOKIES)  # no other message is handled meanwhile
            await self.reload_page()

    async def reload_page(self) -> None:
        await self.close(RELOAD)

    def page_groups(self) -> list[str]:
        raise NotImplementedError

    async def receive_json(self, frame: dict[str, Any]) -> None:
        """Takes any frame but a heartbeat; one that is not a JSON object comes as `{}`."""


def person_of(session_key: str) -> Viewer:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    return get_user(request)


def _still_logged_in(logins: list[tuple[str, int, str]]) -> list[bool]:
    """A session never changes hands: logging in makes a new one."""
    sessions = Session.objects.filter(pk__in=[key for key, _, _ in logins])
    alive = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    people = User.objects.filter(pk__in=[person for _, person, _ in logins], is_active=True)
    passwords = dict(people.values_list("pk", "password"))
    return [key in alive and passwords.get(person) == known for key, person, known in logins]
