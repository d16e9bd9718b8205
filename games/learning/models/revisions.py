from datetime import timedelta
from typing import NotRequired, TypedDict

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import new_handle
from games.decks.models import Collection

KEPT_FOR = timedelta(days=7)


class Step(TypedDict):
    """One question of a revision."""

    card: str  # its key
    first_try: bool
    was_known: bool  # when the revision began
    # Once answered. One whose card was deleted before its turn is left out instead.
    given: NotRequired[str]
    right: NotRequired[bool]
    respelt: NotRequired[bool]


class Revisions(models.QuerySet["Revision"]):
    def expired(self) -> "Revisions":
        return self.filter(touched_at__lt=timezone.now() - KEPT_FOR)


class Revision(models.Model):
    """Where someone is in their latest revision of some cards. Only the log of answers lasts."""

    id = models.CharField(primary_key=True, max_length=32, default=new_handle, editable=False)
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="revisions", db_index=False
    )
    as_team = models.BooleanField(default=False)  # then its answers count for nobody
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+")
    scope = models.CharField(max_length=40, blank=True)  # "week=GROUP", "set=GROUP", or all of it
    typed = models.BooleanField(default=False)
    must_type = models.BooleanField(default=False)  # a leader has asked for it
    steps = models.JSONField()  # a list of `Step`
    done = models.PositiveSmallIntegerField(default=0)  # how many of them
    started_at = models.DateTimeField(default=timezone.now)
    touched_at = models.DateTimeField(default=timezone.now)

    objects = Revisions.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["person", "collection", "scope", "as_team"], name="one_revision_a_scope"
            )
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def left(self) -> int:
        return len(self.steps) - self.done
