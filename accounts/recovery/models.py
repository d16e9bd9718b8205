from django.db import models


class Mailbox(models.Model):
    """How much an address was written to on one day. Several accounts may share it."""

    digest = models.CharField(max_length=64, primary_key=True)  # of the day and the address
    sent = models.PositiveSmallIntegerField(default=1)
    sent_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.digest
