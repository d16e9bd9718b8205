"""The running web server, as pages and the launcher see it. `config.server` implements it."""

import json
import os
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import Any, Protocol

import psutil
from django.conf import settings

from games.site.backup.atomic_files import atomic_write


class Way(Enum):
    """How another device comes."""

    NETWORK = auto()
    PUBLIC = auto()


class Server(Protocol):
    """Views call it from their own thread."""

    phones: dict[str, set[str]]  # the addresses of those that came, by the one that they came to
    public_url_works: bool  # someone has come by it

    def stop(self) -> None:
        """Returns at once. Requests under way have a second to be answered."""

    def listen_on(self, host: str) -> None:
        """Keeps the port. Raises `OSError`, and then listens as before."""

    def set_public_url(self, url: str) -> None: ...

    def sessions(self, way: Way) -> set[str]:
        """The session keys of the browsers that are connected that way."""

    def note_arrival(self, scope: dict[str, Any]) -> None:
        """For the event loop, with each request as its browser sent it."""


_running: Server | None = None


def running() -> Server | None:
    """None if the site has several processes, or another ASGI server than `tablee serve`."""
    return _running


def set_running(server: Server | None) -> None:
    global _running
    _running = server


def local_address(folder: Path | None = None) -> str | None:
    """Such as `http://127.0.0.1:8000`, once a server is ready. Given `folder`, it needs no Django.

    A server that was killed leaves its note behind: trust it only while `serving.lock` is held.
    """
    return _note(folder).get("address")


def running_pid(folder: Path | None = None) -> int | None:
    """None if the folder is served by a container or another computer, whose numbers differ."""
    note = _note(folder)
    with suppress(KeyError, TypeError, ValueError, psutil.Error):
        if (process := psutil.Process(int(note["pid"]))).cmdline() == note["command"]:
            return process.pid
    return None


def note_ready(address: str) -> None:
    note = {"address": address, "pid": os.getpid(), "command": psutil.Process().cmdline()}
    # A full disk must not keep the site from starting.
    with suppress(OSError), atomic_write(_file()) as draft:
        draft.write_text(json.dumps(note), encoding="utf-8")


def note_stopped(folder: Path | None = None) -> None:
    with suppress(OSError):
        _file(folder).unlink()


def _note(folder: Path | None) -> dict[str, Any]:
    try:
        return dict(json.loads(_file(folder).read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}


def _file(folder: Path | None = None) -> Path:
    return Path(folder or settings.DATA_DIR) / "serving.json"
