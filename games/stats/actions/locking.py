"""The lock under which the stats change."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, sleep

from django.db import transaction

from games.stats.models import Checkpoint


@contextmanager
def locked() -> Iterator[Checkpoint]:
    """One transaction, so a crash leaves all of a step or none of it."""
    with transaction.atomic():
        checkpoint = Checkpoint.objects.select_for_update().get_or_create(pk=1)[0]
        yield checkpoint
        checkpoint.save()


@contextmanager
def giving_way() -> Iterator[None]:
    """Rests as long as the work took. SQLite has no queue: a move only gets in during a gap."""
    start = monotonic()
    yield
    sleep(monotonic() - start)
