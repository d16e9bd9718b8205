"""When a tournament starts, how it repeats, and moving one of its dates."""

from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import PlainForm, pick_one, yes_or_no
from games.tournaments import timing
from games.tournaments.models import Repeat, Tournament
from games.tournaments.series import Series, is_fourth_and_last, moment_in_words

RHYTHMS = (Repeat.WEEKLY, Repeat.FORTNIGHTLY, Repeat.MONTHLY)
DATES_SHOWN = 3


@cache
def _zone_names() -> list[str]:
    return sorted(available_timezones() - {"Factory", "localtime"})


def _zones() -> list[tuple[str, str]]:
    return [("", "–"), *((name, name.replace("_", " ")) for name in _zone_names())]


def _start_field(label: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"})
    return forms.DateTimeField(label=label, required=False, widget=widget)


def _typed(moment: datetime, zone: str) -> str:
    return f"{moment.astimezone(ZoneInfo(zone)):%Y-%m-%dT%H:%M}"


def _checked_start(starts_at: datetime | None) -> datetime:
    if not starts_at:
        raise forms.ValidationError(gettext("Give the day and the time of the start."))
    if starts_at <= timezone.now():
        raise forms.ValidationError(gettext("That time has already passed."))
    if starts_at > timezone.now() + timing.FURTHEST_START:
        raise forms.ValidationError(gettext("Choose a start within a year."))
    return starts_at


class DatesForm(PlainForm):
    """The start of a new tournament, or of the `tournament` that is being changed."""

    timed = yes_or_no(_("Start"), _("When I say"), _("At a set time"), initial=False)
    starts_at = _start_field(_("Day and time"))
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_zones,
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose your time zone.")),
    )
    repeats = pick_one(
        _("How often"), [("", _("Once")), *((r.value, r.label) for r in RHYTHMS)], required=False
    )
    last_week = yes_or_no(
        "",  # its label names the day
        _("The fourth"),
        _("The last"),
        initial=False,
        required=False,
        empty_value=False,
    )

    tournament: Tournament | None = None

    def start_from(self, tournament: Tournament) -> None:
        self.tournament, last_week = tournament, tournament.repeats == Repeat.MONTHLY_LAST
        self.initial.update(
            timed=bool(tournament.starts_at),
            starts_at=tournament.starts_at and _typed(tournament.starts_at, tournament.time_zone),
            time_zone=tournament.time_zone,
            repeats=Repeat.MONTHLY.value if last_week else tournament.repeats,
            last_week=last_week,
        )

    @property
    def zone(self) -> ZoneInfo | None:
        name = self["time_zone"].data
        return ZoneInfo(name) if name in _zone_names() else None

    def full_clean(self) -> None:
        with timezone.override(self.zone):  # the hour is the one on the organiser's own clock
            super().full_clean()

    def clean_starts_at(self) -> datetime:
        """An hour that was missed for want of cards may stay, and with it the series."""
        starts_at, before = self.cleaned_data["starts_at"], self.tournament
        planned = before and before.starts_at
        kept = planned and starts_at == planned.replace(second=0, microsecond=0)
        return planned if planned and kept else _checked_start(starts_at)

    def clean(self) -> None:
        answers = self.cleaned_data
        if not answers.get("timed"):
            self.ignore(starts_at=None, repeats="", time_zone=answers.get("time_zone", "UTC"))
        if series := self.series:
            last = answers.get("last_week") and self.asks_which_week
            answers["repeats"] = Repeat.MONTHLY_LAST if last else series.repeats

    def ignore(self, **unasked: object) -> None:
        """For fields that another answer hides, whose errors nobody could see or mend."""
        for name, answer in unasked.items():
            self.errors.pop(name, None)
            self.cleaned_data[name] = answer

    @property
    def series(self) -> Series | None:
        """What the answers come to. A date that was moved stands for its regular one."""
        answers, before = getattr(self, "cleaned_data", {}), self.tournament
        first, repeats, zone = map(answers.get, ("starts_at", "repeats", "time_zone"))
        if not (first and repeats and zone):
            return None
        if before and (first, zone) == (before.starts_at, before.time_zone):
            first = before.planned_at or first
        return Series.starting(first, repeats, zone)

    @property
    def asks_which_week(self) -> bool:
        series = self.series
        monthly = series and series.repeats in (Repeat.MONTHLY, Repeat.MONTHLY_LAST)
        return bool(series and monthly and is_fourth_and_last(series.first))

    def later_dates(self) -> list[str]:
        if not (series := self.series):
            return []
        dates = [max(series.first, self.cleaned_data["starts_at"])]
        for _date in range(DATES_SHOWN):
            dates.append(series.after(dates[-1]))
        return [moment_in_words(date, self.cleaned_data["time_zone"]) for date in dates[1:]]


def dates_so_far(answers: Any, tournament: Tournament | None) -> DatesForm:
    """The form whose series is shown in words. With no `answers`, as it opens."""
    form = DatesForm(answers)
    if tournament:
        form.start_from(tournament)
        if answers is None:
            return dates_so_far(form.initial, tournament)
    form.is_valid()
    if series := form.series:
        label = gettext("When a month has five %(weekday)ss")
        form["last_week"].label = label % {"weekday": series.weekday}
    return form


class MoveForm(PlainForm):
    starts_at = _start_field(_("New day and time"))
    agreed = forms.CharField(required=False)  # to lose that many dates, by the button that asks

    dates_lost = 0

    def __init__(self, data: Any, tournament: Tournament) -> None:
        assert tournament.starts_at
        super().__init__(
            data, initial={"starts_at": _typed(tournament.starts_at, tournament.time_zone)}
        )
        self.tournament = tournament

    def full_clean(self) -> None:
        with timezone.override(self.tournament.time_zone):
            super().full_clean()

    def clean_starts_at(self) -> datetime:
        return _checked_start(self.cleaned_data["starts_at"])

    def clean(self) -> None:
        """Asks before a move that leaves out regular dates: only one date is open at a time."""
        series, date = Series.of(self.tournament), self.tournament.regular_date
        if not (series and date and (wanted := self.cleaned_data.get("starts_at"))):
            return
        date, passed = max(date, timezone.now()), []
        while (date := series.after(date)) <= wanted:
            passed.append(date)
        if passed and self.cleaned_data["agreed"] != str(len(passed)):
            self.dates_lost = len(passed)
            message = ngettext(
                "It would take the place of the next date, %(first)s.",
                "It would take the place of the next %(count)d dates, from %(first)s to %(last)s.",
                len(passed),
            )
            zone = self.tournament.time_zone
            first, last = (moment_in_words(passed[end], zone) for end in (0, -1))
            blanks = {"count": len(passed), "first": first, "last": last}
            raise forms.ValidationError(message, params=blanks)
