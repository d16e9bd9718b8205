from datetime import datetime

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Group, Reach, User, Viewer, new_handle
from games.decks.models import DeckCopy
from games.registry import GAMES
from games.tables.game_app import Setup
from games.tables.models import Pace, Table
from games.tournaments.pairing import Sizes

CODE_LENGTH = 6
NAME_LENGTH = 50
MAX_ENTRANTS = 1000
MAX_ROUNDS = 20


class Format(models.TextChoices):
    MIXED = "mixed", _("Mixed")
    SWISS = "swiss", _("Swiss")
    KNOCKOUT = "knockout", _("Knockout")


class Access(models.TextChoices):
    CODE = "code", _("Those who have the code")
    ANYONE = "anyone", _("Anyone")
    GROUP = "group", _("A group")


class Bots(models.TextChoices):
    NEVER = "never", _("Never")
    FOR_BYES = "byes", _("So that nobody sits out")
    FILL = "fill", _("To fill every table")


class Phase(models.TextChoices):
    ENTERING = "entering", _("Open for entry")
    PLAYING = "playing", _("Under way")
    RESTING = "resting", _("Between rounds")
    FINISHED = "finished", _("Over")
    CANCELLED = "cancelled", _("Cancelled")


LIVE = (Phase.ENTERING, Phase.PLAYING, Phase.RESTING)


class Repeat(models.TextChoices):
    WEEKLY = "weekly", _("Every week")
    FORTNIGHTLY = "fortnightly", _("Every two weeks")
    MONTHLY = "monthly", _("Every month")  # such as the second Thursday
    MONTHLY_LAST = "last", _("Every month, in its last week")


class Organised(models.Model):
    """A tournament or a season."""

    organiser_id: int | None
    group_id: str | None

    class Meta:
        abstract = True

    def is_run_by(self, viewer: Viewer, reach: Reach | None = None) -> bool:
        """By its organiser, or if it is a group's by any of the group's leaders."""
        if not (viewer.is_authenticated and viewer.is_active):
            return False
        reach = reach or Reach.of(viewer)
        if self.group_id:
            return self.group_id in reach.led
        return self.organiser_id == viewer.pk and not reach.sheltered


class Seasons(models.QuerySet["Season"]):
    def visible_to(self, viewer: Viewer, reach: Reach | None = None) -> "Seasons":
        """Those of the viewer's groups, and those for all."""
        reach = reach or Reach.of(viewer)
        shown = Q(group__in=reach.groups)
        return self.filter(shown if reach.sheltered else shown | Q(access=Access.ANYONE))


class Season(Organised):
    """A series of tournaments whose places add up. Its standings are computed, not stored."""

    id = models.CharField(primary_key=True, max_length=32, default=new_handle, editable=False)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    access = models.CharField(max_length=10, choices=Access, default=Access.ANYONE)
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="seasons")
    best = models.PositiveSmallIntegerField(null=True)  # how many tournaments count, or the default
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    objects = Seasons.as_manager()

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.id])


class SeasonPlace(models.Model):
    """A person's place in a season that has ended, as announced. Profiles read it too."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="places", db_index=False)
    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    place = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "person"], name="one_place_a_season")
        ]

    def __str__(self) -> str:
        return f"{self.season_id}/{self.person_id}"


class Tournaments(models.QuerySet["Tournament"]):
    def live(self) -> "Tournaments":
        return self.filter(phase__in=LIVE)

    def by_date(self) -> "Tournaments":
        return self.order_by(Coalesce("starts_at", "created_at"), "created_at", "pk")

    def next_after(self, tournament: "Tournament") -> "Tournaments":
        """The live date of its series, however many were skipped in between."""
        same = self.filter(code=tournament.code, organiser=tournament.organiser_id)
        return same.live().exclude(previous=None).exclude(pk=tournament.pk)

    def visible_to(self, viewer: Viewer, reach: Reach | None = None) -> "Tournaments":
        """The viewer's, their groups', and those open to anyone. A code shows only a form."""
        reach = reach or Reach.of(viewer)
        shown = Q(group__in=reach.groups)
        if viewer.is_authenticated:
            shown |= Q(pk__in=Player.objects.filter(person=viewer).values("tournament"))
        if not reach.sheltered:
            shown |= Q(access=Access.ANYONE) | Q(organiser=viewer.pk or 0, group=None)
        return self.filter(shown)


class Tournament(Organised):
    id = models.CharField(primary_key=True, max_length=32, default=new_handle, editable=False)
    code = models.CharField(_("code"), max_length=12)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="following")
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="tournaments")

    access = models.CharField(max_length=10, choices=Access, default=Access.CODE)
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="tournaments")
    guests = models.BooleanField(default=True)

    # What each of its tables is given.
    game = models.CharField(_("game"), max_length=30)
    options = models.JSONField()
    choices = models.JSONField(default=dict)
    deck = models.ForeignKey(DeckCopy, models.PROTECT, null=True, related_name="+")
    short_of_cards = models.BooleanField(default=False)  # to start, when last they were looked at
    clock = models.PositiveIntegerField(default=60)
    pace = models.CharField(max_length=10, choices=Pace, default=Pace.NORMAL)
    match_length = models.PositiveSmallIntegerField(default=1)

    format = models.CharField(max_length=10, choices=Format, default=Format.MIXED)
    table_size = models.PositiveSmallIntegerField(default=4)
    # Before any final table. A knockout's is worked out when it starts, and is only a forecast.
    round_count = models.PositiveSmallIntegerField(default=3)
    final_table = models.BooleanField(default=False)
    bots = models.CharField(max_length=10, choices=Bots, default=Bots.NEVER)
    by_score = models.BooleanField(default=False)  # ranked by the game's score before points
    rest_seconds = models.PositiveIntegerField(null=True)  # or until the organiser says
    round_minutes = models.PositiveSmallIntegerField(null=True)
    starts_at = models.DateTimeField(null=True)  # or when the organiser says, and then when it did
    planned_at = models.DateTimeField(null=True)  # once moved or started: its regular date
    repeats = models.CharField(max_length=12, choices=Repeat, blank=True, default="")
    series_start = models.DateTimeField(null=True)  # the first date of its series, if not its own
    skipped = models.BooleanField(default=False)  # cancelled, while its series went on
    time_zone = models.CharField(max_length=64, default="UTC")  # in which a series keeps its hour

    phase = models.CharField(_("state"), max_length=10, choices=Phase, default=Phase.ENTERING)
    round_number = models.PositiveSmallIntegerField(default=0)  # of the latest to be paired
    deadline = models.DateTimeField(null=True)  # of the start, of a rest, or of a round
    stopping = models.BooleanField(default=False)  # the round's tables, a few at a time
    ending = models.BooleanField(default=False)  # with that round, whatever was planned
    paused_at = models.DateTimeField(null=True)
    revision = models.PositiveIntegerField(default=0)  # counts changes of any kind, for pages
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(_("last change"), default=timezone.now)

    objects = Tournaments.as_manager()

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        indexes = [models.Index(fields=["phase", "deadline"])]
        constraints = [
            models.UniqueConstraint(
                fields=["code"], condition=Q(phase__in=LIVE), name="one_live_tournament_a_code"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @property
    def manager_key(self) -> str:
        """What its tables store in `managed_by`."""
        return f"tournament:{self.id}"

    @property
    def is_live(self) -> bool:
        return self.phase in LIVE

    @property
    def has_begun(self) -> bool:
        """Or is about to, as soon as the worker comes."""
        due = self.deadline and self.deadline <= timezone.now()
        return self.phase != Phase.ENTERING or bool(due)

    @property
    def regular_date(self) -> datetime | None:
        """When it was due to start, however it was moved or started early."""
        return self.planned_at or self.starts_at

    @property
    def is_knockout(self) -> bool:
        return self.format == Format.KNOCKOUT

    @property
    def setup(self) -> Setup:
        return Setup.stored(self.options, self.choices, self.deck_id)

    @property
    def sizes(self) -> Sizes:
        """The sizes of its tables, not counting the bots that fill them."""
        limits = GAMES[self.game].rules.table_sizes
        return Sizes(self.table_size, 1 if self.bots == Bots.FILL else limits[0], limits[-1])

    @property
    def rounds_played(self) -> int:
        return self.round_number - (self.phase == Phase.PLAYING)

    @property
    def has_room_for_more(self) -> bool:
        """Whether someone who came in now would still have a round to play."""
        if self.phase == Phase.ENTERING:
            return True
        if self.is_knockout:
            return self.is_live and not self.rounds.filter(final=True).exists()
        return self.is_live and self.round_number < self.round_count

    @property
    def takes_entries(self) -> bool:
        if self.phase == Phase.ENTERING:
            return True
        # Nobody walks into a knockout's final, or past more than one of its rounds.
        if self.is_knockout and (self.round_number > 1 or self.round_count <= 2):
            return False
        return 2 * self.rounds_played < self.round_count and self.has_room_for_more


class State(models.TextChoices):
    IN = "in"
    ASKING = "asking"  # came after entry closed, and waits for the organiser
    MISSING = "missing"  # was absent, and is withdrawn unless they say that they are still in
    WITHDRAWN = "withdrawn"
    REMOVED = "removed"  # by the organiser, who alone can bring them back
    REFUSED = "refused"  # asked, and was not let in


SHUT_OUT = (State.REMOVED, State.REFUSED)


class Entry(models.Model):
    """One person, or a team that shares a seat. It copies no name."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    state = models.CharField(max_length=10, choices=State, default=State.IN)
    ready = models.BooleanField(default=False)  # for the next round
    place = models.PositiveSmallIntegerField(null=True)  # at the end, copied from the standings
    disqualified = models.BooleanField(default=False)  # so has no place
    namesake = models.PositiveSmallIntegerField(default=1)  # 2 for the second of that name
    # The ids of who is at its device, if that has changed since the start. They play its games.
    at_device = models.JSONField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.tournament_id}/{self.pk}"

    @property
    def people(self) -> list[User]:
        return [player.person for player in self.players.all()]


class Player(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="players")
    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "person"], name="one_entry_a_person")
        ]

    def __str__(self) -> str:
        return str(self.person)


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()  # from 1
    final = models.BooleanField(default=False)
    seed = models.BigIntegerField(null=True)  # of the lots drawn after it; no page shows it

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.tournament_id}/{self.number}"


class Meetings(models.QuerySet["Meeting"]):
    def awaited(self) -> "Meetings":
        return self.filter(done=False)

    def to_open(self) -> "Meetings":
        return self.awaited().filter(table=None)

    def opened(self) -> "Meetings":
        return self.awaited().exclude(table=None)

    def to_count(self) -> "Meetings":
        """Those whose last game is over, and its last scene too."""
        # Two tests, each of which has an index.
        first = Table.objects.under_way().filter(pk=OuterRef("table"))
        later = Table.objects.under_way().filter(opener=OuterRef("table"))
        return self.opened().filter(~Exists(first), ~Exists(later))


class Meeting(models.Model):
    """Those who share a table for a round. `table` is the first game that they play."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="meetings")
    number = models.PositiveSmallIntegerField()  # from 1
    table = models.OneToOneField(Table, models.PROTECT, null=True, related_name="+")
    done = models.BooleanField(default=False)  # its placings hold the result

    objects = Meetings.as_manager()

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(fields=["round"], condition=Q(done=False), name="awaited_meetings")]
        constraints = [
            models.UniqueConstraint(fields=["round", "number"], name="one_meeting_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.round_id}/{self.number}"


class Placing(models.Model):
    """An entry's seat and result in a round. With no meeting, a bye; with no entry, a bot."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="placings")
    meeting = models.ForeignKey(Meeting, models.CASCADE, null=True, related_name="placings")
    entry = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="placings")
    seat = models.PositiveSmallIntegerField(default=0)  # in the first game
    place = models.PositiveSmallIntegerField(null=True)
    score = models.IntegerField(default=0)
    absent = models.BooleanField(default=False)

    class Meta:
        ordering = ["seat"]
        constraints = [
            models.UniqueConstraint(fields=["round", "entry"], name="one_placing_a_round")
        ]

    def __str__(self) -> str:
        return f"{self.round_id}/{self.entry_id}"


class LogKind(models.TextChoices):
    CHANGED = "changed"
    PAUSED = "paused"
    RESUMED = "resumed"
    MOVED = "moved"
    SKIPPED = "skipped"
    STARTED = "started"
    STOPPED = "stopped"
    SETTLED = "settled"
    CORRECTED = "corrected"
    ADDED = "added"
    REMOVED = "removed"
    REFUSED = "refused"
    PRESENT = "present"
    DISQUALIFIED = "disqualified"
    REQUALIFIED = "requalified"
    ENDED = "ended"
    VOIDED = "voided"
    CANCELLED = "cancelled"
    SERIES_ENDED = "series_ended"
    # Automatic.
    DESERTED = "deserted"
    SEASON_FULL = "season_full"
    DROPPED = "dropped"
    TIMED_OUT = "timed_out"
    TOO_FEW = "too_few"
    FORGOTTEN = "forgotten"
    LOTS = "lots"
    NO_CARDS = "no_cards"


class LogLine(models.Model):
    """A line of the log that everyone sees."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    kind = models.CharField(max_length=20, choices=LogKind)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    entry = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="log")
    details = models.JSONField(default=dict)  # numbers only: no name outlives its account
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "tournaments_act"
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.tournament_id}/{self.kind}"
