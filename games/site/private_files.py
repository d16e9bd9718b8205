"""Keeping the site's data from the computer's other users, whoever made its folder."""

import os
from contextlib import suppress
from pathlib import Path


def keep_private(*paths: Path) -> None:
    """Takes other users' rights away. On Windows, files have those of their folder."""
    for path in paths:
        # It may be absent, or on a disk that knows no owners.
        with suppress(OSError):
            if os.name == "posix" and (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)


def protect_data(folder: Path) -> None:
    """What is ours in the data folder, and not the folder, which may serve for other things."""
    for name in ("pictures", "work"):
        (folder / name).mkdir(mode=0o700, exist_ok=True)
    ours = ("secret-key", "administrator-token", "pictures", "work", "before-upgrades", "cluster")
    keep_private(*(folder / name for name in ours), *folder.glob("tablee.sqlite3*"))
