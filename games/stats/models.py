"""Derived data only: `rebuild` can compute every row again from the games."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from games.tables.models import Table


class Checkpoint(models.Model):
    """One row: how far counting and rating have got. Whoever changes the stats locks it first."""

    swept_to = models.DateTimeField(null=True)  # results before it are counted
    full_sweep_at = models.DateTimeField(null=True)
    # Ratings are right up to this game. With no time, they all are.
    rate_from = models.DateTimeField(null=True)
    rate_from_table = models.CharField(max_length=32, blank=True)

    class Meta:
        db_table = "stats_ledger"

    def __str__(self) -> str:
        return f"{self.swept_to}/{self.rate_from}"


class CountedGame(models.Model):
    """A result, as it was when it was counted."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="counted")
    game = models.CharField(max_length=30)
    finished_at = models.DateTimeField()
    rated = models.BooleanField()
    places = models.JSONField()  # by seat

    class Meta:
        indexes = [
            models.Index(
                fields=["finished_at", "table"], condition=Q(rated=True), name="games_to_rate"
            )
        ]

    def __str__(self) -> str:
        return self.table_id


class Credit(models.Model):
    """One person's share of one game. It repeats a little of the game, to be read with no join."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="credits", db_index=False)
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="credits", db_index=False
    )
    game = models.CharField(max_length=30)
    with_bots = models.BooleanField()
    rated = models.BooleanField()
    finished_at = models.DateTimeField()
    month = models.PositiveIntegerField()

    seat = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField()
    won = models.BooleanField()
    counts = models.JSONField()  # the game's own: see `GameApp.count`
    families = models.JSONField()  # the keys of those laid

    # The person's rating after a rated game, once its turn to be rated has come.
    mu = models.FloatField(null=True)
    sigma = models.FloatField(null=True)
    rated_games = models.PositiveIntegerField(null=True)
    change = models.IntegerField(null=True)  # in the points that pages show

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "person"], name="one_credit_a_person")
        ]
        # Wide, so that a profile of thousands of games is read from the indexes alone.
        indexes = [
            models.Index(
                fields=[
                    *("person", "game", "finished_at", "table"),
                    *("with_bots", "seat", "place", "won", "change"),
                ],
                name="credits_in_order",
            ),
            models.Index(fields=["table", "seat", "place", "person"], name="credits_at_a_table"),
        ]

    def __str__(self) -> str:
        return f"{self.table_id}/{self.person_id}"


class MonthlyTotal(models.Model):
    """A month of someone's games. It is always added up afresh from the credits."""

    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="monthly_totals", db_index=False
    )
    game = models.CharField(max_length=30)
    with_bots = models.BooleanField(default=False)
    month = models.PositiveIntegerField()
    games = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    rated_games = models.PositiveIntegerField()
    rated_wins = models.PositiveIntegerField()
    counts = models.JSONField(default=dict)

    class Meta:
        db_table = "stats_tally"
        constraints = [
            models.UniqueConstraint(
                fields=["person", "game", "with_bots", "month"], name="one_tally_a_month"
            )
        ]
        indexes = [models.Index(fields=["game", "month", "rated_wins"], name="tallies_by_wins")]

    def __str__(self) -> str:
        return f"{self.person_id}/{self.game}/{self.month}"


class Rating(models.Model):
    """Someone's latest rating, as pages show it."""

    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings", db_index=False
    )
    game = models.CharField(max_length=30)
    points = models.IntegerField()
    games = models.PositiveIntegerField()
    provisional = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "game"], name="one_rating_a_game")]
        indexes = [models.Index(fields=["game", "provisional", "-points"], name="ratings_in_order")]

    def __str__(self) -> str:
        return f"{self.person_id}/{self.game}"
