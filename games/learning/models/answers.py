"""The log of what people have answered, and what is derived from it."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import pgettext_lazy


class Answer(models.Model):
    """It is never changed. One given at a table comes here when that game is over."""

    class Source(models.TextChoices):
        TABLE = "table"
        REVISION = "revision"

    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="answers", db_index=False
    )
    question = models.CharField(max_length=64)  # names one asking, so that it counts once
    # No foreign key: an answer outlives its card, and the card's words as they then were.
    card_key = models.CharField(max_length=32)
    name = models.TextField()
    clue = models.TextField(blank=True)
    given = models.TextField(blank=True)  # empty for "I don't know"
    right = models.BooleanField()
    first_try = models.BooleanField()  # at this card, in its game or its revision
    source = models.CharField(max_length=10, choices=Source)
    answered_at = models.DateTimeField(default=timezone.now)
    # Of its person's clock, in minutes. It is kept here so that a journey changes no past day.
    utc_offset = models.SmallIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["person", "card_key"]),
            # With the card, so that a class's week is read from the index alone.
            models.Index(fields=["person", "source", "answered_at", "card_key"]),
        ]
        constraints = [
            models.UniqueConstraint(fields=["person", "question"], name="one_answer_a_question")
        ]

    def __str__(self) -> str:
        return self.question


class State(models.TextChoices):
    NOT_SEEN = "not_seen", pgettext_lazy("a card", "Not seen")  # never stored
    MISSED = "missed", pgettext_lazy("a card", "Missed")
    LEARNING = "learning", pgettext_lazy("a card", "Being learnt")
    KNOWN = "known", pgettext_lazy("a card", "Known")


class Progress(models.Model):
    """What one person's answers to one card come to: see progress.py."""

    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="progress", db_index=False
    )
    card_key = models.CharField(max_length=32)
    state = models.CharField(max_length=10, choices=State)
    mistake = models.TextField(blank=True)  # the latest wrong answer, until the card is known
    due = models.DateTimeField()  # for revision
    answered_at = models.DateTimeField()  # of the last answer that counted

    class Meta:
        # A class's grid reads this alone: its rows are the more scattered, the larger the site.
        indexes = [models.Index(fields=["person", "card_key", "state"])]
        constraints = [
            models.UniqueConstraint(fields=["person", "card_key"], name="one_progress_a_card")
        ]

    def __str__(self) -> str:
        return f"{self.person_id}/{self.card_key}"
