"""What every socket shares: its groups, its limits, a heartbeat, and logging out."""

import asyncio
import json
import logging
import time
from collections import defaultdict
from collections.abc import Coroutine
from contextlib import suppress
from importlib import import_module
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.db import InterfaceError, OperationalError, transaction
from django.http import HttpRequest, QueryDict
from django.utils import timezone, translation
from uvicorn.protocols.utils import ClientDisconnected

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

_open_sockets = defaultdict[tuple[int, int], set["LiveConsumer"]](set)


def person_group(person: User) -> str:
    return f"person.{person.pk}"


def close_sockets(person_id: int, session_key: str | None = None) -> None:
    """On one browser or on all, once the change is committed. Each page then loads again."""
    group, order = person_group(User(pk=person_id)), {"type": "logout", "session": session_key}
    transaction.on_commit(lambda: broadcast(group, order), robust=True)


class LiveConsumer(AsyncWebsocketConsumer):
    """It handles one thing at a time: a frame, a piece of news or a heartbeat.

    Channels' own loop makes two tasks and a hop to a thread for each, and dies with its layer.
    """

    viewer: Viewer
    most_sockets = MAX_PAGE_SOCKETS
    closed = False
    _beating: "asyncio.Task[None] | None" = None
    _kin: tuple[int, int] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        self._board, self._inbox = await Fanout.open(), Inbox(MAX_NEWS_WAITING)
        self._turn, self._tasks = asyncio.Lock(), set[asyncio.Task[None]]()
        self._rested_at = time.monotonic()
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await self.dispatch(message)
        finally:
            self.closed = True
            for task in self._tasks:
                task.cancel()
            self._forget()
            await self.disconnect(0)
            await self._board.leave(self.groups or (), self._inbox)

    async def dispatch(self, message: Message) -> None:
        async with self._turn:
            if not self.closed:
                await self.safely(getattr(self, get_handler_name(message))(message))

    async def safely(self, step: Coroutine[Any, Any, None]) -> None:
        """Whatever goes wrong closes the socket, so that its client comes back and catches up."""
        try:
            await step
        except (OperationalError, InterfaceError) as error:
            if not disk.note_failure(error):
                logger.warning("A socket found the database down: %s", type(error).__name__)
            await self.hang_up(TRY_AGAIN_LATER)
        except (ConnectionError, ClientDisconnected):  # a client may leave during the handshake
            self.closed = True
        except Exception:
            logger.exception("A socket failed")
            await self.hang_up(1011)

    async def send(self, text_data: Any = None, bytes_data: Any = None, close: Any = False) -> None:
        if self.closed:
            return
        try:
            await super().send(text_data, bytes_data, close)
        except (OSError, RuntimeError):  # the client has just gone, and the server knew it first
            self.closed = True

    async def hang_up(self, code: int) -> None:
        if not self.closed:
            self.closed = True
            with suppress(OSError, RuntimeError):
                await self.close(code)

    def alongside(self, job: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        """Runs a job for as long as the socket lives."""
        self._tasks.add(task := asyncio.create_task(job))
        task.add_done_callback(self._tasks.discard)
        return task

    def has_room(self) -> bool:
        """Counts this socket among its person's, unless they have too many."""
        if self.viewer.pk:
            kin = (self.viewer.pk, self.most_sockets)  # pages and programs are counted apart
            if len(_open_sockets[kin]) >= self.most_sockets:
                return False
            self._kin = kin
            _open_sockets[kin].add(self)
        return True

    def _forget(self) -> None:
        if self._kin:
            _open_sockets[self._kin].discard(self)
            if not _open_sockets[self._kin]:
                del _open_sockets[self._kin]

    async def deny(self, status: int, headers: dict[str, str], body: bytes) -> None:
        """Answers the handshake as a page would be answered."""
        self.closed = True
        lines = [(name.lower().encode(), value.encode()) for name, value in headers.items()]
        start: Any = {"type": "websocket.http.response.start", "status": status, "headers": lines}
        rest: Any = {"type": "websocket.http.response.body", "body": body}
        await self.base_send(start)
        await self.base_send(rest)

    async def begin(self, groups: list[str]) -> None:
        self.groups = groups + ([person_group(self.viewer)] if self.viewer.is_authenticated else [])
        # Before the first read, so that no change falls in between.
        await self._board.join(self.groups, self._inbox)
        await self.accept()
        self.alongside(self._relay())
        await self.catch_up()

    async def _relay(self) -> None:
        while True:
            await self.dispatch(await self._inbox.get())

    async def websocket_connect(self, message: Any) -> None:
        await self.connect()

    async def websocket_receive(self, message: Any) -> None:
        now = time.monotonic()
        self._rested_at = max(self._rested_at, now) + 1 / MAX_FRAMES_A_SECOND
        if self._rested_at > now + 2:
            await self.too_fast()
        else:
            await self.receive(message.get("text"), message.get("bytes"))

    async def too_fast(self) -> None:
        await self.hang_up(TOO_MANY)

    async def heartbeat(self, message: Message | None = None) -> None:
        """Does not wait for the roll call, since a move may come meanwhile."""
        if not self._beating or self._beating.done():
            self._beating = self.alongside(self._answer_roll_call())

    async def _answer_roll_call(self) -> None:
        checks = self.checks()
        unchanged = bool(checks) and await all_pass(checks)
        self._beating = None
        await self.dispatch({"type": "reassure" if unchanged else "look.again"})

    def checks(self) -> list[Check]:
        """While all of these hold, a heartbeat has nothing to do. With none, it always looks."""
        return []

    async def reassure(self, message: Message) -> None:
        """After a heartbeat that found nothing changed."""

    async def look_again(self, message: Message) -> None:
        await self.catch_up()

    async def catch_up(self) -> None:
        """Brings the client up to date from the database."""
        raise NotImplementedError


class PageConsumer(LiveConsumer):
    """Pages send JSON objects and get HTML. A heartbeat is `{"type": "ping"}`, and is answered."""

    query: QueryDict
    _silence: asyncio.TimerHandle | None = None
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
            await self.send_away()
        elif self.has_room():
            await self.begin(self.page_groups())
        else:  # the page polls instead
            await self.deny(429, {"Retry-After": "10"}, b"")

    async def accept(self, subprotocol: Any = None, headers: Any = None) -> None:
        await super().accept(subprotocol, headers)
        self._owe_answer()

    async def dispatch(self, message: Message) -> None:
        if message["type"] == "websocket.receive":
            self._owe_answer()
        await super().dispatch(message)

    async def send(self, text_data: Any = None, bytes_data: Any = None, close: Any = False) -> None:
        self._owes_answer = False
        await super().send(text_data, bytes_data, close)

    def _owe_answer(self) -> None:
        self._owes_answer = True
        if not self._silence:
            self._silence = asyncio.get_running_loop().call_later(MAX_SILENCE, self._break_silence)

    def _break_silence(self) -> None:
        self._silence = None
        if self.closed:
            return
        if self._owes_answer:
            self.alongside(super().send(NOTHING_NEW))
        self._owes_answer = False
        if self._turn.locked():  # frames that come meanwhile are not even read
            self._owe_answer()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            frame = json.loads(text_data or "")
        except (ValueError, RecursionError):
            frame = None
        if disk.is_full():
            await self.hang_up(TRY_AGAIN_LATER)  # the page then polls, and is told why
        elif isinstance(frame, dict) and frame.get("type") == "ping":
            await self.heartbeat()
        else:
            await self.hear(frame if isinstance(frame, dict) else {})

    def logged_in(self) -> Check:
        assert self.viewer.is_authenticated
        return Check(_logins_hold, (self.session_key, self.viewer.pk, self.viewer.password))

    async def reassure(self, message: Message) -> None:
        await self.send(NOTHING_NEW)

    async def look_again(self, message: Message) -> None:
        if await run(Priority.SOCKET, person_of, self.session_key) == self.viewer:
            await self.catch_up()
        else:
            await self.send_away()

    async def logout(self, message: dict[str, Any]) -> None:
        if message["session"] in (None, self.session_key):
            await asyncio.sleep(SECONDS_FOR_COOKIES)  # no other message is handled meanwhile
            await self.send_away()

    async def send_away(self) -> None:
        await self.hang_up(RELOAD)

    def page_groups(self) -> list[str]:
        raise NotImplementedError

    async def hear(self, frame: dict[str, Any]) -> None:
        """Takes any frame but a heartbeat; one that is not a JSON object comes as `{}`."""


def person_of(session_key: str) -> Viewer:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    return get_user(request)


def _logins_hold(logins: list[tuple[str, int, str]]) -> list[bool]:
    """A session never changes hands: logging in makes a new one."""
    sessions = Session.objects.filter(pk__in=[key for key, _, _ in logins])
    alive = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    people = User.objects.filter(pk__in=[person for _, person, _ in logins], is_active=True)
    passwords = dict(people.values_list("pk", "password"))
    return [key in alive and passwords.get(person) == known for key, person, known in logins]
