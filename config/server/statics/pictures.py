"""A WSGI application for emoji and our own drawings, read from their packages.

WhiteNoise would need a compressed copy of each on disk, and there are four thousand.
"""

import gzip
import zlib
from functools import cache, lru_cache
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

from games.decks import unnamed
from games.decks.pictures import (
    EMOJI_PATH,
    drawing_files,
    emoji_folder,
    emoji_url,
    picture_file,
    picture_url,
)
from games.decks.views.pictures import HEADERS

UNHASHED_SECONDS = 60


@cache
def drawings() -> dict[str, Path]:
    """By address."""
    return {picture_url(picture): file for picture, file in drawing_files().items()}


def is_drawing(address: str) -> bool:
    """A photo is left to Django, which looks each time whether it has been withdrawn."""
    return address in drawings() or (
        address.startswith(unnamed.FOLDER) and address.endswith(".svg")
    )


def serve_picture(environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
    try:
        headers, plain, compressed = _read(environ["PATH_INFO"])
    except FileNotFoundError:
        start_response("404 Not Found", [("Content-Length", "0")])
        return []
    if environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
        start_response("405 Method Not Allowed", [("Allow", "GET, HEAD")])
        return []
    if environ.get("HTTP_IF_NONE_MATCH") == headers["ETag"]:
        start_response("304 Not Modified", list(headers.items()))
        return []
    body, headers = plain, headers | {"Content-Type": "image/svg+xml"}
    if "gzip" in environ.get("HTTP_ACCEPT_ENCODING", ""):
        body, headers["Content-Encoding"] = compressed, "gzip"
    start_response("200 OK", [*headers.items(), ("Content-Length", str(len(body)))])
    return [body] if environ["REQUEST_METHOD"] == "GET" else []


@lru_cache(maxsize=1024)  # about 4 MB
def _read(address: str) -> tuple[dict[str, str], bytes, bytes]:
    headers = HEADERS | {"Vary": "Accept-Encoding"}
    hidden = unnamed.picture_behind(address.removeprefix(unnamed.FOLDER))
    if emoji := EMOJI_PATH.fullmatch(address):
        file = emoji_folder() / f"{emoji['code']}.svg"
        if address != emoji_url(emoji["code"]):
            headers["Cache-Control"] = f"public, max-age={UNHASHED_SECONDS}"
    elif address in drawings():
        file = drawings()[address]
    elif found := picture_file(hidden):
        file = found
    else:
        raise FileNotFoundError
    content = unnamed.read_unnamed(file) if hidden else file.read_bytes()
    headers["ETag"] = f'W/"{zlib.crc32(content):x}"'
    return headers, content, gzip.compress(content, mtime=0)
