from django.conf import settings
from django.db import models
from django.utils import timezone

from games.tables.models import Table


class Attempt(models.Model):
    """A seat's try at naming a card. It would give the hand away, so only that seat may see it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="attempts", db_index=False)
    seat = models.PositiveSmallIntegerField()
    card = models.CharField(max_length=10)  # the rules' id
    number = models.PositiveIntegerField()  # among this seat's tries at this card, from 0
    given = models.TextField(blank=True)
    right = models.BooleanField()
    version = models.PositiveIntegerField()  # the table's, when it was judged
    # Whose log it goes to when the game is over. Nobody's, for a team or a typed name.
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    logged = models.BooleanField(default=False)
    answered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["table"], condition=models.Q(logged=False), name="to_be_logged")
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["table", "seat", "card", "number"], name="one_attempt_a_number"
            )
        ]

    def __str__(self) -> str:
        return f"{self.table_id}/{self.seat}/{self.card}/{self.number}"
