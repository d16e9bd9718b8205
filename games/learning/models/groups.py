"""What a group is working on."""

from collections.abc import Sequence

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Group, Reach, Viewer
from games.decks.models import Card, Cards, Collection
from games.learning.asking import Asking


def still_seen() -> Q:
    """For what a group was set: its collection has been neither archived nor taken back."""
    links = Collection.groups.through.objects
    given = Exists(links.filter(group=OuterRef("group"), collection=OuterRef("collection")))
    return Q(collection__archived=False) & (Q(collection__public=True) | Q(given))


class DecksOfTheWeek(models.QuerySet["DeckOfTheWeek"]):
    def visible_to(self, viewer: Viewer) -> "DecksOfTheWeek":
        return self.of_groups(Reach.of(viewer).groups)

    def of_groups(self, group_ids: Sequence[str]) -> "DecksOfTheWeek":
        """Those whose cards their group can still see, the latest set first."""
        shown = self.filter(still_seen(), group__in=group_ids)
        return shown.select_related("group", "collection").order_by("-set_at")


class DeckOfTheWeek(models.Model):
    group = models.OneToOneField(
        Group, models.CASCADE, primary_key=True, related_name="deck_of_the_week"
    )
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+")
    family_keys = models.JSONField(default=list)  # none for the whole collection
    asking = models.CharField(max_length=10, choices=Asking, default=Asking.PICK)
    date = models.DateField(null=True, blank=True)  # by which it is to be known
    set_at = models.DateTimeField(default=timezone.now)

    objects = DecksOfTheWeek.as_manager()

    def __str__(self) -> str:
        return self.group_id


class SetRevision(models.Model):
    """Cards that a leader has asked a group to revise."""

    group = models.OneToOneField(
        Group, models.CASCADE, primary_key=True, related_name="set_revision"
    )
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+")
    card_keys = models.JSONField()
    set_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.group_id

    def cards(self) -> Cards:
        """Those that can still be asked."""
        return Card.objects.askable_in(self.collection).filter(key__in=self.card_keys)


class StudiedCollection(models.Model):
    """One that was a group's deck of the week, or was played at its tables.

    Its leaders see the members' answers to it, as they do for one given to the group.
    """

    group = models.ForeignKey(Group, models.CASCADE, related_name="studied", db_index=False)
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+")
    used_at = models.DateTimeField(default=timezone.now)  # the last time

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "collection"], name="studied_once_a_group")
        ]

    def __str__(self) -> str:
        return f"{self.group_id}/{self.collection_id}"
