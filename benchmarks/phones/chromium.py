"""A pupil on a real Chromium, which shows that the phones ask for what a browser does."""

import asyncio
import shutil
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Playwright, Response, WebSocket

from benchmarks.phones.pupils import Pupil
from games.rules.entries import Json

PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
FILES = ("/static/", "/emoji/", "/pictures/")


class ChromiumPupil(Pupil):
    timed = False  # its frames come to us late, through its driver
    files_asked = 0

    async def launch(self, playwright: Playwright, port: int) -> "ChromiumPupil":
        program = next(filter(None, map(shutil.which, PROGRAMS)), None)
        self.browser = await playwright.chromium.launch(executable_path=program)
        self.page = await self.browser.new_page(
            base_url=f"http://127.0.0.1:{port}",
            viewport={"width": 360, "height": 640},
            locale="fr",
            reduced_motion="reduce",
        )
        self.page.set_default_timeout(120_000)
        self.page.on("response", self._load)
        self.page.on("websocket", self._listen)
        self.page.on("pageerror", lambda error: self.notes.counts.update(["script errors"]))
        self._devtools = await self.page.context.new_cdp_session(self.page)
        self._devtools.on("Network.loadingFinished", self._count)
        self._devtools.on("Network.requestWillBeSent", self._note)
        self._files: set[str] = set()
        await self._devtools.send("Network.enable")
        return self

    def _note(self, event: dict[str, Any]) -> None:
        if urlsplit(event["request"]["url"]).path.startswith(FILES):
            self._files.add(event["requestId"])

    def _count(self, event: dict[str, Any]) -> None:
        """What comes from the cache takes no byte of the network."""
        self.files_asked += event["requestId"] in self._files and event["encodedDataLength"] > 0

    async def _load(self, response: Response) -> None:
        if response.request.is_navigation_request() and response.status == 200:
            self.arrive(urlsplit(response.url).path)
            self._sockets = 0
            self.see(await response.text())

    def _listen(self, socket: WebSocket) -> None:
        self._sockets += 1
        self.notes.counts["sockets dropped"] += self._sockets > 1
        socket.on("framereceived", self._hear)

    def _hear(self, frame: str) -> None:
        self.settle()
        self.see(frame)

    async def empty_cache(self) -> None:
        await self._devtools.send("Network.clearBrowserCache")

    async def enter(self, join_url: str) -> None:
        await self.page.goto(join_url)
        await self.page.fill("[name=nickname]", self.name)
        await self.page.click("main button.primary")
        while not self.connected:
            await asyncio.sleep(0.05)

    async def play(self, version: int, move: Json) -> None:
        while self.version == version:  # a family may come on show between the two taps
            if await self.page.locator("#viewer[open]").count():
                await self.page.keyboard.press("Escape")
                continue
            await self.page.press(f"[id='card-{move['card']}']", "Enter")
            target = self.page.locator(f"#chooser [data-target='{move['target']}']")
            if await target.is_visible():
                await target.press("Enter")
            await asyncio.sleep(1)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self.browser.close()
