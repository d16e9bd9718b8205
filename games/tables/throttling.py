"""How background work that writes keeps out of the way of moves."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, sleep


@contextmanager
def throttled() -> Iterator[None]:
    """Sleeps as long as the work took, so that moves can take SQLite's lock in the gap."""
    start = monotonic()
    yield
    sleep(monotonic() - start)
