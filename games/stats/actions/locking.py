"""The lock under which the stats change."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.stats.models import Checkpoint


@contextmanager
def locked() -> Iterator[Checkpoint]:
    """Locks the stats for one transaction, so a crash leaves all of a step or none of it."""
    with transaction.atomic():
        checkpoint = Checkpoint.objects.select_for_update().get_or_create(pk=1)[0]
        yield checkpoint
        checkpoint.save()
