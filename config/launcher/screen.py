"""What the person sees of the launcher: a browser's tab or, if there is no browser, a dialog."""

import ctypes
import html
import shutil
import subprocess
import sys
import webbrowser
from contextlib import suppress
from threading import Event, Thread

from config.launcher import notices
from config.launcher.notices import Notice, NoticeServer

TITLE = "Tablée"
COMMAND_SECONDS = 3  # a browser's command that has not failed by then is the browser itself
FIRST_VISIT_SECONDS = 45  # a browser may be slow to start too
NEXT_VISIT_SECONDS = 5


class Tab:
    """Each `show` returns whether a browser was found for it."""

    def __init__(self) -> None:
        self.server: NoticeServer | None = None

    def show_starting(self) -> None:
        self._open(notices.starting())

    def show_site(self, link: str) -> bool:
        if sys.platform == "win32":
            return self._replace(notices.redirect(link)) or open_browser(link)
        # Here, every user can read the browser's arguments, so they must not hold the token.
        return self._show_last(notices.redirect(link))

    def show_failure(self, *paragraphs: str) -> bool:
        return self._show_last(notices.failed(*paragraphs))

    def _show_last(self, notice: Notice) -> bool:
        if self._replace(notice):
            return True
        self._open(notice)
        return bool(self.server and self.server.finished.wait(FIRST_VISIT_SECONDS))

    def _open(self, notice: Notice) -> None:
        self.server = None
        with suppress(OSError):
            server = NoticeServer(notice)
            if open_browser(server.link):
                self.server = server

    def _replace(self, notice: Notice) -> bool:
        """In the tab that is waiting, unless it has been closed."""
        if not self.server:
            return False
        self.server.notice = notice
        has_come = self.server.visited.wait(FIRST_VISIT_SECONDS)
        return has_come and self.server.finished.wait(NEXT_VISIT_SECONDS)


def open_browser(link: str) -> bool:
    """On a thread, since `webbrowser` waits for the end of one that BROWSER names."""
    opened = Event()

    def run() -> None:
        with suppress(webbrowser.Error, OSError, ValueError):
            if webbrowser.open(link):
                opened.set()

    thread = Thread(target=run, name="browser", daemon=True)
    thread.start()
    thread.join(COMMAND_SECONDS)
    return thread.is_alive() or opened.is_set()


def show_dialog(text: str) -> None:
    """With whichever program the desktop has for it."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, TITLE, 0)
        return
    script = ("on run argv", "display dialog (item 1 of argv)", "end run")
    for command in (
        ["zenity", "--info", "--no-markup", "--title", TITLE, "--text", text],
        ["kdialog", "--title", TITLE, "--msgbox", text],
        ["osascript", *(word for line in script for word in ("-e", line)), text],
        ["notify-send", "--urgency", "critical", TITLE, html.escape(text, quote=False)],
        ["xmessage", "-center", text],
    ):
        if shutil.which(command[0]):
            subprocess.run(command, capture_output=True, check=False)
            return
