from django.db import models


class Checkpoint(models.Model):
    """One row, once a group has played: see studied.py."""

    noted_to = models.DateTimeField()  # games that began until then have been looked at

    def __str__(self) -> str:
        return self.noted_to.isoformat()
