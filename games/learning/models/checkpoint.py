from django.db import models


class Checkpoint(models.Model):
    """One row, once a game has begun: see studied.py."""

    noted_to = models.DateTimeField()  # games that began until then have been looked at

    def __str__(self) -> str:
        return self.noted_to.isoformat()
