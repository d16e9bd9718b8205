"""One process at a time migrates a site, loads its decks or restores it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import Error, connection
from filelock import FileLock

ADVISORY_KEY = int.from_bytes(b"prepare")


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
