"""What becomes of someone's collections when their account is erased."""

import shutil
from functools import partial
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import CharField
from django.db.models.functions import Cast
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import person_erased
from games.decks.models import Collection, Family, Job
from games.decks.pictures import staging_folder


@receiver(person_erased)
def release_collections(person: User, **kwargs: Any) -> None:
    """Those that others use stay, with no owner. A table keeps its own copy of the rest."""
    owned = Collection.objects.filter(owner=person)
    private = owned.filter(public=False, groups=None)
    jobs = Job.objects.filter(owner=person) | Job.objects.filter(collection__in=private)
    for folder in (staging_folder(person.pk), *(job.folder for job in jobs)):
        transaction.on_commit(partial(shutil.rmtree, folder, ignore_errors=True))
    jobs.delete()
    for things in (Family.objects.filter(collection__in=private), private):
        LogEntry.objects.filter(
            content_type__app_label="decks",
            content_type__model=things.model._meta.model_name,
            object_id__in=things.values(text=Cast("pk", CharField())),
        ).delete()
    private.delete()
    owned.update(owner=None)
