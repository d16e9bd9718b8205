"""The Content-Security-Policy, and the check on the origin of sockets."""

from collections.abc import Callable
from typing import Any

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host

View = Callable[[HttpRequest], HttpResponse]

FORBIDDEN = "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
STRICTEST = (b"content-security-policy", f"default-src 'self'; {FORBIDDEN}".encode())


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        host = request.get_host()
        response = get_response(request)
        # Older Safari does not count sockets as 'self'. An IPv6 literal is not a valid source.
        sockets = "" if host.startswith("[") else f" ws://{host} wss://{host}"
        response.headers.setdefault(
            "Content-Security-Policy",
            f"default-src 'self'; connect-src 'self'{sockets}; {FORBIDDEN}",
        )
        return response

    return middleware


def with_policy(send: Any) -> Any:
    """Adds a policy to responses that have none: static files, and the earliest refusals."""

    async def sending(message: Any) -> None:
        if message["type"] == "http.response.start":
            headers = list(message.get("headers", ()))
            if all(name.lower() != STRICTEST[0] for name, _text in headers):
                message = message | {"headers": [*headers, STRICTEST]}
        await send(message)

    return sending


class SameOriginSockets(BaseMiddleware):
    """Lets in only sockets opened by our own pages.

    Channels' validator goes by ALLOWED_HOSTS alone, which is "*" on a local network.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        host, origin = headers.get(b"host", ""), headers.get(b"origin", "")
        allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        if allowed and origin in (f"http://{host}", f"https://{host}"):
            return await super().__call__(scope, receive, send)
        return await send({"type": "websocket.close"})
