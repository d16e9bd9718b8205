"""Runs WhiteNoise on the event loop: a file takes less time to read than a thread to wake."""

from io import BytesIO
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.files.storage import storages
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponse
from django.middleware.security import SecurityMiddleware
from whitenoise import WhiteNoise

from config.server.statics.pictures import UNHASHED_SECONDS, is_drawing, serve_picture
from config.server.statics.storage import CollectedStorage

Headers = list[tuple[str, str]]

READ_HEADERS = {
    name.encode(): f"HTTP_{name.upper().replace('-', '_')}"
    for name in ("accept-encoding", "if-modified-since", "if-none-match", "range")
}


class StaticFiles:
    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self.prefixes = (str(settings.STATIC_URL), "/emoji/")
        self.files = _whitenoise()
        # What must be redirected to HTTPS is left to Django.
        schemes = ["https"] if settings.SECURE_SSL_REDIRECT else ["http", "https"]
        self.security_headers = {scheme: _security_headers(scheme) for scheme in schemes}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        path, security = scope["path"], self.security_headers.get(scope.get("scheme", "http"))
        if security is None or not (path.startswith(self.prefixes) or is_drawing(path)):
            await self.inner(scope, receive, send)
            return
        environ = {
            "REQUEST_METHOD": scope["method"],
            "PATH_INFO": path.encode(errors="replace").decode("latin-1"),
            "wsgi.file_wrapper": _read_whole,
        }
        for name, text in scope["headers"]:
            if name in READ_HEADERS:
                environ[READ_HEADERS[name]] = text.decode("latin-1")
        start: dict[str, Any] = {"type": "http.response.start"}

        def start_response(status: str, headers: Headers) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [(k.lower().encode(), v.encode()) for k, v in headers + security]

        body = b"".join(self.files(environ, start_response))
        await send(start)
        await send({"type": "http.response.body", "body": body})


def _whitenoise() -> WhiteNoise:
    storage, prefix = storages["staticfiles"], str(settings.STATIC_URL)
    if not isinstance(storage, CollectedStorage):  # files are being edited
        files = WhiteNoise(serve_picture, autorefresh=True, max_age=0, allow_all_origins=False)
        for app in apps.get_app_configs():
            files.add_files(Path(app.path) / "static", prefix)
        files.add_files(settings.STATICFILES_DIRS[0], prefix)
        return files
    hashed = {prefix + name for name in storage.hashed_files.values()}
    files = WhiteNoise(
        serve_picture,
        max_age=UNHASHED_SECONDS,
        allow_all_origins=False,
        immutable_file_test=lambda path, url: url in hashed,
    )
    # Undocumented, hence WhiteNoise's upper bound. `add_files` would serve the manifest too, and
    # could not give a file its plain address as well as its hashed one.
    for name, hashed_name in storage.hashed_files.items():
        for address in (prefix + name, prefix + hashed_name):
            files.add_file_to_dictionary(address, storage.path(hashed_name))
    return files


def _security_headers(scheme: str) -> Headers:
    """Those that Django gives a page, such as nosniff and HSTS."""
    environ = {"REQUEST_METHOD": "GET", "wsgi.url_scheme": scheme, "wsgi.input": BytesIO()}
    response = HttpResponse()
    del response["Content-Type"]
    SecurityMiddleware(lambda request: response)(WSGIRequest(environ))
    return list(response.items())


def _read_whole(file: Any) -> list[bytes]:
    with file:
        return [file.read()]
