"""Remembers Django's answers for static files, which thirty phones all ask for at once.

Each would otherwise cost a thread, a pass through the middleware and its compression.
"""

from typing import Any

from django.conf import settings
from django.middleware.gzip import re_accepts_gzip

Message = dict[str, Any]


class RememberedStatics:
    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self.answers: dict[tuple[str, str, bool, bytes], tuple[Message, bytes]] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if not _is_plain(scope):
            await self.inner(scope, receive, send)
            return
        headers = dict(scope["headers"])
        gzip = bool(re_accepts_gzip.search(headers.get(b"accept-encoding", b"").decode("latin-1")))
        tag = headers.get(b"if-none-match", b"").removeprefix(b"W/")
        key = (scope.get("scheme", ""), scope["path"], gzip, tag)
        if not (answer := self.answers.get(key)):
            if not (answer := await self._ask(scope, receive)):
                return  # the browser has left
            if _is_worth_keeping(answer[0], tag):
                self.answers[key] = answer
        start, body = answer
        await send(start | {"headers": list(start["headers"])})  # outer layers add to theirs
        await send({"type": "http.response.body", "body": body})

    async def _ask(self, scope: Any, receive: Any) -> tuple[Message, bytes] | None:
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self.inner(scope, receive, keep)
        if len(messages) < 2 or messages[-1].get("more_body"):
            return None
        return messages[0], b"".join(part.get("body", b"") for part in messages[1:])


def _is_worth_keeping(start: Message, tag: bytes) -> bool:
    """Only a file that exists, or "unchanged" for its own tag, so that memory is bounded."""
    headers = {name.lower(): value for name, value in start["headers"]}
    return (start["status"], tag) in ((200, b""), (304, headers.get(b"etag")))


def _is_plain(scope: Any) -> bool:
    """Whether the key says all that the answer depends on."""
    if scope["method"] != "GET" or not scope["path"].startswith(str(settings.STATIC_URL)):
        return False
    names = [name for name, _ in scope["headers"]]
    return not (
        getattr(settings, "WHITENOISE_AUTOREFRESH", settings.DEBUG)  # files are being edited
        or len(set(names)) < len(names)
        or b"range" in names
        or (b"if-modified-since" in names and b"if-none-match" not in names)
    )
