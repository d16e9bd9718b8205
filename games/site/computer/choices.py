"""What this computer remembers of how it serves the site.

It is a file of the data folder, outside the database and its backups, so that a site restored on
another computer does not open itself to that one's network.
"""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from django.conf import settings
from filelock import FileLock

from games.site.backup.atomic_files import atomic_write


@dataclass(frozen=True, slots=True)
class Choices:
    port: int | None = None  # kept by the launcher, since printed cards carry it
    phones: bool = False
    public_url: str = ""

    @property
    def host(self) -> str:
        return "0.0.0.0" if self.phones else "127.0.0.1"


def load() -> Choices:
    """Whatever is missing or damaged takes its default, which lets nobody in."""
    try:
        with _lock():
            stored = dict(json.loads(_file().read_bytes()))
    except (OSError, TypeError, ValueError):
        return Choices()
    port, url = stored.get("port"), stored.get("public_url")
    return Choices(
        port if type(port) is int and 0 < port <= 65535 else None,
        stored.get("phones") is True,
        url if isinstance(url, str) else "",
    )


def save(**changes: Any) -> None:
    with _lock(), atomic_write(_file()) as draft:
        draft.write_text(json.dumps(asdict(replace(load(), **changes))), encoding="utf-8")


def _file() -> Path:
    return Path(settings.DATA_DIR) / "computer.json"


def _lock() -> FileLock:
    """Readers take it too, since Windows cannot replace a file that is open."""
    return FileLock(_file().with_suffix(".lock"), is_singleton=True)
