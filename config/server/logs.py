"""What goes into the log, and what must stay out of it.

An exception's message may quote a hand, and an address may be a way to log in. So a line gives
kinds of errors, places in the code and patterns of addresses, and never the values.
"""

import logging
import re
import time
import traceback
from collections.abc import Callable, Iterator
from copy import copy
from typing import Any

from django.conf import settings
from django.urls import Resolver404, resolve

from accounts.limits import disk
from config.settings.hosting import OUR_PACKAGES

REFUSALS = {400, 403, 413, 429}
SAME_REFUSAL_SECONDS = 10

# Errors that are about a server or the installation, whose first line quotes no data.
_SAFE_TO_QUOTE = {
    *("ImportError", "ImproperlyConfigured", "TemplateDoesNotExist"),
    *("InterfaceError", "OperationalError", "ConnectionError", "TimeoutError"),
    *("InsufficientPrivilege", "UndefinedColumn", "UndefinedTable"),
}
_PASSWORD = re.compile(r"(?<=://)[^/@\s]+@")
_PATH = re.compile(r"(?<![\w/])/[^\s'\"]+")

logger = logging.getLogger(__name__)


class NoiseFilter(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        path = getattr(getattr(record, "request", None), "path", "")
        unavailable = getattr(record, "status_code", 0) == 503
        if unavailable and path == "/healthz":
            return False  # an answer that is polled for, and no error of the page
        # A full disk fails every request and task alike, and `disk` logs it for them all.
        error = record.exc_info[1] if record.exc_info else None
        if disk.note_failure(error) or (unavailable and not error and disk.is_full()):
            return False
        # Whatever `celery --loglevel` says: libraries' own details are frames, queries and cookies.
        package = record.name.partition(".")[0]
        least = logging.INFO if package == "celery" else logging.WARNING
        return package in OUR_PACKAGES or record.levelno >= least


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        line = copy(record)  # other handlers get it as it was
        line.msg, line.args, line.exc_info, line.exc_text = _message(record, error), (), None, None
        text = "\n".join([super().format(line), *_traceback(error)])
        return _PASSWORD.sub("…@", text)


def _message(record: logging.LogRecord, error: BaseException | None) -> str:
    if request := getattr(record, "request", None):
        what = f"{getattr(request, 'method', '')} {pattern_of(getattr(request, 'path', ''))}"
        return f"{what} answered {getattr(record, 'status_code', '?')}."
    record = copy(record)
    if isinstance(record.msg, BaseException):
        record.msg = _describe(record.msg)
    if isinstance(record.args, tuple):
        record.args = tuple(
            _RedactedError(a) if isinstance(a, BaseException) else a for a in record.args
        )
    elif record.args and record.name == "celery.app.trace" and "exc" in record.args:
        record.args = {**record.args, "exc": type(error).__name__ if error else ""}
    message = record.getMessage()
    if error and str(error):
        message = message.replace(repr(error), _describe(error))
    if record.name == "asyncio":
        message = re.split(r"[(<]", message)[0]  # then come a callback's arguments
    if record.name.startswith(("django", "channels", "uvicorn")):
        message = _PATH.sub(lambda path: pattern_of(path[0].partition("?")[0]), message)
    # Libraries put a message's body on the next lines, and a player's text could forge one.
    return message.strip().partition("\n")[0]


class _RedactedError:
    """Stands for an error among a line's values, as `%s` or as `%r`."""

    def __init__(self, error: BaseException) -> None:
        self.error = error

    def __repr__(self) -> str:
        return _describe(self.error)


def _describe(error: BaseException) -> str:
    kinds, said = {kind.__name__ for kind in type(error).__mro__}, ""
    if isinstance(error, OSError) and error.strerror:
        said = str(error.strerror)  # without the file, which may be a card's picture
    elif kinds & _SAFE_TO_QUOTE:
        said = str(error).partition("\n")[0]
    else:  # PostgreSQL's codes, and those of mail servers
        said = str(getattr(error, "sqlstate", None) or getattr(error, "smtp_code", ""))
    return f"{type(error).__name__}: {said}" if said else type(error).__name__


def _traceback(error: BaseException | None, depth: int = 0) -> Iterator[str]:
    if error is None or depth > 8:
        return
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    for earlier in (cause, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())):
        yield from _traceback(earlier, depth + 1)
    yield "Traceback (most recent call last):"
    yield from (frame.rstrip() for frame in traceback.format_tb(error.__traceback__))
    yield _describe(error)


def pattern_of(path: str) -> str:
    """Such as `/join/<slug:code>/`."""
    try:
        return f"/{resolve(path).route}"
    except Resolver404:
        return "/ws/…" if path.startswith("/ws/") else "/…"


class LogRefusals:
    """Logs refused requests and sockets: a flood as one line for every few seconds."""

    def __init__(self, inner: Callable[..., Any]) -> None:
        self.inner = inner
        self._quiet_until: dict[tuple[str, str], float] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        answered = False

        async def watching(message: dict[str, Any]) -> None:
            nonlocal answered
            if not answered:
                answered = True
                if message["type"] == "websocket.close":
                    self._log(scope, "a socket")
                elif message.get("status") in REFUSALS:
                    self._log(scope, f"with {message['status']}")
            await send(message)

        wanted = settings.LOG_LEVEL in ("DEBUG", "INFO")
        await self.inner(scope, receive, watching if wanted else send)

    def _log(self, scope: Any, how: str) -> None:
        pattern, now = pattern_of(scope["path"]), time.monotonic()
        if now < self._quiet_until.get((how, pattern), 0):
            return
        self._quiet_until[how, pattern] = now + SAME_REFUSAL_SECONDS
        headers = dict(scope["headers"])
        # These two tell a proxy that is badly set up.
        host, origin = (headers.get(n, b"")[:100].decode("latin-1") for n in (b"host", b"origin"))
        client = (scope.get("client") or ["?"])[0]
        logger.info(
            "Refused %s at %s: from %s, Host %r, Origin %r.", how, pattern, client, host, origin
        )
