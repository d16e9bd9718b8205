"""The questions that organising a tournament asks, and correcting a result."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField, PlainForm, pick_one, yes_or_no
from accounts.models import Group, SiteRules, Viewer
from games.registry import GAMES
from games.rules.errors import RuleError
from games.tables.game_app import GameApp, Setup, SetupForm, game_apps
from games.tables.models import Pace
from games.tables.offered import is_allowed
from games.tables.pages.forms import CLOCKS, MATCH_LENGTHS
from games.tournaments import timing
from games.tournaments.actions.creating import CHANGEABLE, todays_setup
from games.tournaments.formats import knockout_rounds
from games.tournaments.models import (
    MAX_ROUNDS,
    NAME_LENGTH,
    Access,
    Bots,
    Format,
    Repeat,
    Season,
    Tournament,
)
from games.tournaments.pairing import Sizes
from games.tournaments.planning import (
    ENOUGH_ROUNDS,
    Estimate,
    Proposal,
    minutes_for,
    proposals,
    round_seconds,
)
from games.tournaments.standings import Finish

USUAL_MINUTES = 45
USUAL_TABLE_SIZE = 4
USUAL_CLASS = 30
MAX_MINUTES = 600
MAX_SCORE = 9999
RESTS = [(20, "20\xa0s"), (60, "1\xa0min"), (180, "3\xa0min"), (0, _("When I say"))]
FORMAT_WORDS = {
    Format.MIXED: _("Meet as many people as possible"),
    Format.SWISS: _("Similar scores meet"),
    Format.KNOCKOUT: _("The best of each table go on"),
}


@cache
def _zone_names() -> list[str]:
    return sorted(available_timezones() - {"Factory", "localtime"})


def _zones() -> list[tuple[str, str]]:
    return [("", "–"), *((name, name.replace("_", " ")) for name in _zone_names())]


class PlanForm(PlainForm):
    """The answers on which a tournament's length depends."""

    minutes = forms.IntegerField(
        label=_("Minutes available"), min_value=10, max_value=MAX_MINUTES, required=False
    )
    table_size = pick_one(_("Players at a table"), coerce=int)
    # The last that the organiser chose, since a proposal may have changed the above.
    preferred_size = forms.TypedChoiceField(coerce=int, required=False, widget=forms.HiddenInput)
    match_length = pick_one(
        _("Games in a round"), [(count, count) for count in MATCH_LENGTHS], coerce=int
    )
    round_count = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MAX_ROUNDS)
    round_minutes = forms.IntegerField(
        label=_("Time limit of a round, in minutes"),
        min_value=1,
        max_value=MAX_MINUTES,
        required=False,
        help_text=_("Each game is then ranked as it stands. Leave it empty for no limit."),
    )
    format = pick_one(_("Format"), Format.choices)
    final_table = yes_or_no(
        _("Final table"),
        _("Without"),
        _("With"),
        help_text=_("The leaders play one more round, for the podium."),
    )

    def __init__(self, data: Any, game_app: GameApp) -> None:
        self.game_app, sizes = game_app, GAMES[game_app.name].rules.table_sizes
        usual = {
            "minutes": USUAL_MINUTES,
            "table_size": min(USUAL_TABLE_SIZE, sizes[-1]),
            "match_length": game_app.match_length,
            "format": Format.MIXED,
            "final_table": False,
        }
        super().__init__(data, initial=usual)
        for name in ("table_size", "preferred_size"):
            self.fields[name].choices = [(size, size) for size in sizes]  # type: ignore[attr-defined]

    @property
    def _answers(self) -> dict[str, Any]:
        """The answers so far, with the default in place of any that is invalid."""
        self.is_valid()
        answers = {**self.initial, **getattr(self, "cleaned_data", {})}
        answers["final_table"] &= answers["format"] != Format.KNOCKOUT
        return answers | {"minutes": answers["minutes"] or USUAL_MINUTES}

    def proposals(self, game_form: SetupForm) -> list[Proposal]:
        answers, game_app = self._answers, self.game_app
        preferred = answers.get("preferred_size") or answers["table_size"]
        sizes = [preferred, *(size for size in game_app.small_tables if size < preferred)]
        lengths = {size: game_app.lengths_with(game_form, size) for size in sizes}
        asked = ("minutes", "match_length", "final_table")
        return proposals(lengths, **{name: answers[name] for name in asked})

    def estimate(self, game_form: SetupForm) -> Estimate | None:
        """`None` while the game's answers make no game."""
        answers = self._answers
        size, players = answers["table_size"], None
        if not (length := self.game_app.length_of(game_form, size)):
            return None
        rounds = answers.get("round_count", 1) + answers["final_table"]
        if answers["format"] == Format.KNOCKOUT:
            sizes, players = GAMES[self.game_app.name].rules.table_sizes, USUAL_CLASS
            rounds = knockout_rounds(players, Sizes(size, sizes[0], sizes[-1]))
        seconds = round_seconds(length, answers["match_length"], answers.get("round_minutes"))
        minutes = minutes_for(rounds, seconds)
        return Estimate(rounds, minutes, minutes > answers["minutes"], players)

    def format_options(self) -> list[tuple[Any, Any]]:
        return list(zip(self["format"], FORMAT_WORDS.values(), strict=True))


class TournamentForm(PlanForm):
    name = NameField(label=_("Name of the tournament"), max_length=NAME_LENGTH, required=False)
    access = pick_one(_("Who may enter"))
    timed = yes_or_no(_("Start"), _("When I say"), _("At a set time"), initial=False)
    starts_at = forms.DateTimeField(
        label=_("Day and time"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_zones,
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose your time zone.")),
    )
    repeats = pick_one(_("How often"), [("", _("Once")), *Repeat.choices], required=False)
    clock = pick_one(
        _("Clock for each move"),
        [(seconds, label) for seconds, label in CLOCKS if seconds],
        coerce=int,
        initial=60,
        help_text=_("When time runs out, a bot makes the move."),
    )
    rest_seconds = pick_one(_("Pause between rounds"), RESTS, coerce=int, initial=60)
    guests = yes_or_no(_("Players with no account"), _("Cannot enter"), _("Welcome"), initial=True)
    bots = pick_one(
        _("Bots sit in"), Bots.choices, initial=Bots.NEVER, help_text=_("Bots take no prize.")
    )
    pace = pick_one(_("Bots’ pace"), Pace.choices, initial=Pace.NORMAL)
    by_score = yes_or_no(_("Rank by"), _("Points"), "", initial=False)

    def __init__(self, data: Any, game_app: GameApp, viewer: Viewer, group: str = "") -> None:
        """`group` is the id of the one to offer first."""
        super().__init__(data, game_app)
        self.season: Season | None = None
        self.usual_name = gettext("%(game)s tournament") % {"game": game_app.title}
        self.fields["name"].widget.attrs["placeholder"] = self.usual_name
        self._offer_groups(viewer, group)
        if not SiteRules.current().guests_allowed:
            del self.fields["guests"]
        if game_app.ranks_by_score:
            self.fields["by_score"].choices = [(False, _("Points")), (True, game_app.score_name)]  # type: ignore[attr-defined]
        else:
            del self.fields["by_score"]

    def _offer_groups(self, viewer: Viewer, wanted: str) -> None:
        led = Group.objects.led_by(viewer)
        self.groups = {group.id: group for group in led if self._may_be_for(group)}
        self.fields["access"].choices = [  # type: ignore[attr-defined]
            *((group.id, group.name) for group in self.groups.values()),
            *((access.value, access.label) for access in (Access.CODE, Access.ANYONE)),
        ]
        # A teacher's tournament is for the class, whose children could enter no other.
        closed = [group.id for group in self.groups.values() if group.closed]
        self.initial["access"] = wanted if wanted in self.groups else [Access.CODE, *closed][-1]
        if closed:
            self.fields["access"].help_text = _("A closed group’s children enter only its own.")

    def put_in(self, season: Season, repeats: str) -> None:
        """Makes it one of a season's tournaments, which are for the season's players."""
        self.season = season
        self.groups = {season.group.id: season.group} if season.group else {}
        self.initial["access"] = access = season.group_id or Access.ANYONE.value
        self.fields["access"] = pick_one("", [(access, "")], disabled=True)
        if repeats in Repeat.values:
            self.initial.update(timed=True, repeats=repeats)

    def _may_be_for(self, group: Group) -> bool:
        return is_allowed(self.game_app.name, group)

    @property
    def zone(self) -> ZoneInfo | None:
        name = self["time_zone"].data
        return ZoneInfo(name) if name in _zone_names() else None

    def full_clean(self) -> None:
        with timezone.override(self.zone):  # the hour is the one on the organiser's own clock
            super().full_clean()

    def clean(self) -> None:
        """Ignores the fields that another answer hides, whose errors nobody could see or mend."""
        answers, unasked = self.cleaned_data, dict[str, object]()
        if answers.get("format") == Format.KNOCKOUT:
            rounds = answers.get("round_count", ENOUGH_ROUNDS)
            unasked |= {"round_count": rounds, "final_table": False, "by_score": False}
        if not answers.get("timed"):
            zone = answers.get("time_zone", "UTC")
            unasked |= {"starts_at": None, "repeats": "", "time_zone": zone}
        for name, answer in unasked.items():
            self.errors.pop(name, None)
            answers[name] = answer

    def clean_name(self) -> str:
        return str(self.cleaned_data["name"] or self.usual_name)

    def clean_starts_at(self) -> datetime | None:
        starts_at: datetime | None = self.cleaned_data["starts_at"]
        if not starts_at:
            raise forms.ValidationError(gettext("Give the day and the time of the start."))
        if starts_at <= timezone.now():
            raise forms.ValidationError(gettext("That time has already passed."))
        if starts_at > timezone.now() + timing.FURTHEST_START:
            raise forms.ValidationError(gettext("Choose a start within a year."))
        return starts_at

    def terms(self, game_form: SetupForm) -> tuple[Tournament, Setup] | None:
        """What both forms come to, or `None` with the reasons in their errors."""
        if not all([self.is_valid(), game_form.is_valid()]):
            return None
        answers = self.cleaned_data
        try:
            setup = self._setup(game_form, answers["table_size"])
        except forms.ValidationError as error:
            self.add_error(None, error)
            return None
        answers = {"by_score": False, **answers, "rest_seconds": answers["rest_seconds"] or None}
        group = self.groups.get(answers["access"])
        tournament = Tournament(
            game=self.game_app.name,
            access=Access.GROUP if group else answers["access"],
            group=group,
            season=self.season,
            guests=answers.get("guests", False),
            **{name: answers[name] for name in (*CHANGEABLE, "starts_at")},
        )
        return tournament, setup

    def _setup(self, game_form: SetupForm, players: int) -> Setup:
        return game_form.setup(players)


class ChangeForm(TournamentForm):
    """The same questions, as a tournament has answered them. Who may enter stays as it is."""

    def __init__(
        self, data: Any, tournament: Tournament, viewer: Viewer, game_form: SetupForm
    ) -> None:
        if data is not None and "time_zone" not in data:
            data = data.copy()
            data["time_zone"] = tournament.time_zone
        super().__init__(data, game_apps()[tournament.game], viewer)
        self.tournament = tournament
        self.initial.update({name: getattr(tournament, name) for name in CHANGEABLE})
        self.initial.update(
            preferred_size=tournament.table_size,
            access=tournament.group_id or tournament.access,
            rest_seconds=tournament.rest_seconds or 0,
            timed=bool(tournament.starts_at),
        )
        self.fields["access"].disabled = True
        self.fields.pop("guests", None)
        if tournament.starts_at:
            local = tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone))
            self.initial["starts_at"] = f"{local:%Y-%m-%dT%H:%M}"
        # The minutes available are not kept, and what was settled on must not look too long.
        if not self.is_bound and (estimate := self.estimate(game_form)):
            self.initial["minutes"] = min(max(USUAL_MINUTES, estimate.minutes), MAX_MINUTES)

    def _may_be_for(self, group: Group) -> bool:
        return True  # its group may have dropped the game since

    def clean_starts_at(self) -> datetime | None:
        """An hour that was missed for want of cards may stay, and with it the series."""
        planned = self.tournament.starts_at
        kept = planned and self.cleaned_data["starts_at"] == planned.replace(
            second=0, microsecond=0
        )
        return planned if kept else super().clean_starts_at()

    def _setup(self, game_form: SetupForm, players: int) -> Setup:
        """Keeps the families if the form is untouched, even those that this leader cannot see."""
        if game_form.is_untouched() and (setup := todays_setup(self.tournament, players)):
            with suppress(RuleError):  # too few for larger tables, which the game's form explains
                GAMES[self.game_app.name].rules.start(players, setup.options)
                return setup
        return super()._setup(game_form, players)


class CorrectionForm(PlainForm):
    """A place and a score for each seat of a table, and whether an absent player was there."""

    def __init__(self, data: Any, finishes: Sequence[Finish]) -> None:
        super().__init__(data)
        self.seats = range(len(finishes))
        places = [(seat + 1, seat + 1) for seat in self.seats]
        for seat, finish in enumerate(finishes):
            self.fields[f"place_{seat}"] = pick_one(
                _("Place"), places, coerce=int, initial=finish.place
            )
            self.fields[f"score_{seat}"] = forms.IntegerField(
                min_value=0, max_value=MAX_SCORE, initial=finish.score
            )
            if finish.absent:
                self.fields[f"present_{seat}"] = forms.BooleanField(
                    label=_("Marked absent, but did play"), required=False
                )

    def rows(self) -> list[list[forms.BoundField]]:
        return [[field for field in self if field.name.endswith(f"_{seat}")] for seat in self.seats]

    def results(self) -> list[tuple[int, int]]:
        answers = self.cleaned_data
        return [(answers[f"place_{seat}"], answers[f"score_{seat}"]) for seat in self.seats]

    @property
    def present(self) -> list[int]:
        return [seat for seat in self.seats if self.cleaned_data.get(f"present_{seat}")]
