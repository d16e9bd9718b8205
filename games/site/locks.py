"""Locks between the processes of one site."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import Error, connection
from filelock import BaseFileLock, FileLock, Timeout

ADVISORY_KEY = int.from_bytes(b"prepare")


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


@contextmanager
def preparing_alone() -> Iterator[None]:
    """Waits for its turn. It may be nested, and a process that dies lets go of it."""
    if connection.vendor != "postgresql":
        with FileLock(Path(settings.DATA_DIR) / "preparing.lock", is_singleton=True):
            yield
        return
    # The database's own lock, since its processes may be on several machines.
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_KEY])
    try:
        yield
    finally:
        # A broken connection has let go already, and must not hide why the block failed.
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_KEY])
