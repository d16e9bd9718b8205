"""A browser's network: cookies, a cache, and six connections.

It speaks HTTP itself, since a library would use more of the machine than the server does.
"""

import asyncio
import gzip
import re
import time
from collections import Counter
from typing import NamedTuple
from urllib.parse import urlencode, urljoin

CONNECTIONS = 6
IMAGES = re.compile(r'<(?:img [^>]*?src|use href|link rel="icon" href)="(/[^"#]+)')
SCRIPTS_AND_STYLES = re.compile(r'<(?:script [^>]*?src|link rel="stylesheet" href)="([^"]+)"')
_NEEDED = re.compile(r"""(?:import|from) ?"([^"]+\.js)"|url\("([^"]+\.woff2)"\)""")

_needs: dict[str, list[str]] = {}  # by script or style sheet


class Response(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def text(self) -> str:
        packed = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if packed else self.body).decode()


class Browser:
    def __init__(self, port: int, counts: Counter[str]) -> None:
        self.port, self.counts = port, counts
        self.cookies: dict[str, str] = {}
        self.files_asked = 0
        self._fresh_until: dict[str, float] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        self._room = asyncio.Semaphore(CONNECTIONS)

    @property
    def cookie(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def empty_cache(self) -> None:
        self._fresh_until.clear()

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    async def request(self, path: str, fields: dict[str, object] | None = None) -> Response:
        body = urlencode(fields or {}, doseq=True)
        lines = [
            f"{'GET' if fields is None else 'POST'} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            "Accept-Language: fr\r\nAccept-Encoding: gzip, deflate",
            f"Cookie: {self.cookie}",
        ]
        if fields is not None:
            lines += [
                "Content-Type: application/x-www-form-urlencoded",
                f"Content-Length: {len(body)}",
                f"X-CSRFToken: {self.cookies['tablee_csrf']}",
            ]
        async with self._room:
            response = await self._exchange("\r\n".join([*lines, "", body]).encode())
        self.counts["failed requests"] += response.status >= 400
        return response

    async def _exchange(self, request: bytes) -> Response:
        while True:
            reused = bool(self._idle)
            reader, writer = (
                self._idle.pop()
                if reused
                else await asyncio.open_connection("127.0.0.1", self.port)
            )
            try:
                if reader.at_eof():
                    raise ConnectionResetError
                writer.write(request)
                response = await self._read(reader)
            except BaseException as error:
                writer.close()
                if reused and isinstance(error, ConnectionError | asyncio.IncompleteReadError):
                    continue  # the server had closed it for being idle
                raise
            self._idle.append((reader, writer))
            return response

    async def _read(self, reader: asyncio.StreamReader) -> Response:
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().rstrip().split("\r\n")
        headers = {}
        for name, _, value in (line.partition(": ") for line in lines):
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                self.cookies.update([value.partition(";")[0].split("=", 1)])
        body = await reader.readexactly(int(headers.get("content-length", 0)))
        return Response(int(first.split()[1]), headers, body)

    async def load(self, paths: list[str]) -> None:
        """Those that are not in its cache, and then what they import."""
        now = time.monotonic()
        missing = [path for path in set(paths) if self._fresh_until.get(path, 0) < now]
        for path in missing:
            if path not in self._loading:
                self._loading[path] = asyncio.create_task(self._fetch(path))
        if missing:
            await asyncio.shield(asyncio.gather(*(self._loading[path] for path in missing)))
        if needed := [need for path in paths for need in _needs.get(path, ())]:
            await self.load(needed)

    async def _fetch(self, path: str) -> None:
        self.files_asked += 1
        try:
            response = await self.request(path)
        finally:
            del self._loading[path]
        age = re.search(r"max-age=(\d+)", response.headers.get("cache-control", ""))
        self._fresh_until[path] = time.monotonic() + (int(age[1]) if age else 0)
        if path.endswith((".js", ".css")) and path not in _needs:
            found = _NEEDED.findall(response.text)
            _needs[path] = [urljoin(path, script or font) for script, font in found]
