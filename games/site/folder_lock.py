"""One server at a time on a data folder whose site lives in one process."""

from pathlib import Path

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout


class FolderInUse(Exception):
    """Another process holds the data folder."""


def hold_data_folder(folder: Path | None = None) -> BaseFileLock:
    """Holds it until `release()`, or until the lock is dropped or the process ends, however."""
    lock = FileLock(Path(folder or settings.DATA_DIR) / "serving.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise FolderInUse from None
    return lock
