"""The size of a request's body, checked as it arrives."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts.limits import MAX_FORM_BYTES
from config.server.guard.askers import Asker, answer
from games.decks.limits import MAX_FILE_BYTES, MB, too_heavy

PANEL = "/admin/"
MAX_BODY_BYTES = MAX_FILE_BYTES + MB  # a file, and the form around it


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
