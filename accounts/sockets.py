"""What every page's socket shares: who is asking, their language, a heartbeat, and logging out."""

import asyncio
import json
from importlib import import_module
from typing import Any

from asgiref.sync import async_to_sync
from channels.auth import get_user
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction
from django.http import QueryDict
from django.utils import translation

from accounts.models import User, Viewer

# Closing with this code tells the page to load again, since it is no longer this viewer's.
RELOAD = 4000
# A tab that loaded again at once would overwrite the new cookies on their way to another tab.
SECONDS_FOR_COOKIES = 0.5


def broadcast(group: str, message: dict[str, Any]) -> None:
    """Sends a hint, which may be lost. Call it only for what is committed."""
    layer = get_channel_layer()
    assert layer
    async_to_sync(layer.group_send)(group, message)


def person_group(person: User) -> str:
    return f"person.{person.pk}"


def close_sockets(person_id: int, session_key: str | None = None) -> None:
    """On one browser or on all, once the change is committed. Each page then loads again."""
    group, order = person_group(User(pk=person_id)), {"type": "logout", "session": session_key}
    transaction.on_commit(lambda: broadcast(group, order), robust=True)


class PageConsumer(AsyncWebsocketConsumer):
    """Pages send JSON objects and get HTML. A heartbeat is `{"type": "ping"}`."""

    viewer: Viewer
    query: QueryDict
    closed = False

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would hop to a thread here to tidy connections, which relaying never uses.
        if not self.closed or message["type"] == "websocket.disconnect":
            await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.viewer = self.scope["user"]  # type: ignore[assignment]
        self.session_key = self.scope["session"].session_key
        self.query = QueryDict(self.scope["query_string"])
        language = self.query.get("language", "")
        translation.activate(language if language in dict(settings.LANGUAGES) else "en")
        self.groups = self.page_groups()
        if self.viewer.is_authenticated:
            self.groups.append(person_group(self.viewer))
        await self._join_groups()  # before the first read, so that no change falls in between
        await self.accept()
        await self.catch_up()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            frame = json.loads(text_data or "")
        except (ValueError, RecursionError):
            frame = None
        if not isinstance(frame, dict) or frame.get("type") != "ping":
            await self.hear(frame if isinstance(frame, dict) else {})
        elif await self._still_logged_in():
            await self._join_groups()  # memberships expire after a day
            await self.catch_up()
        else:
            await self.send_away()

    async def logout(self, message: dict[str, Any]) -> None:
        if message["session"] in (None, self.session_key):
            await asyncio.sleep(SECONDS_FOR_COOKIES)  # no other message is handled meanwhile
            await self.send_away()

    async def send_away(self) -> None:
        self.closed = True
        await self.close(RELOAD)

    async def _join_groups(self) -> None:
        for group in self.groups or ():
            await self.channel_layer.group_add(group, self.channel_name)

    async def _still_logged_in(self) -> bool:
        session = import_module(settings.SESSION_ENGINE).SessionStore(self.session_key)
        return bool(await get_user({"session": session}) == self.viewer)  # type: ignore[typeddict-item]

    def page_groups(self) -> list[str]:
        raise NotImplementedError

    async def catch_up(self) -> None:
        """Brings the page up to date from the database. It always sends a frame."""
        raise NotImplementedError

    async def hear(self, frame: dict[str, Any]) -> None:
        """Takes any frame but a heartbeat; one that is not a JSON object comes as `{}`."""
