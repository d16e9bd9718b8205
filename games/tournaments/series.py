"""The regular dates of a tournament that repeats, and their rule in words."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.tournaments.models import Repeat, Tournament

_RULES = {
    Repeat.WEEKLY: gettext_noop("Every %(weekday)s"),
    Repeat.FORTNIGHTLY: gettext_noop("Every other %(weekday)s"),
    Repeat.MONTHLY_LAST: gettext_noop("The last %(weekday)s of each month"),
}
_MONTHLY_RULES = {
    1: gettext_noop("The first %(weekday)s of each month"),
    2: gettext_noop("The second %(weekday)s of each month"),
    3: gettext_noop("The third %(weekday)s of each month"),
    4: gettext_noop("The fourth %(weekday)s of each month"),
}


def _week_of_month(day: date) -> int:
    return (day.day + 6) // 7


def _is_in_last_week(day: date) -> bool:
    return (day + timedelta(weeks=1)).month != day.month


def is_fourth_and_last(day: date) -> bool:
    """Whether a monthly series from that day could mean either."""
    return _week_of_month(day) == 4 and _is_in_last_week(day)


@dataclass(frozen=True, slots=True)
class Series:
    repeats: Repeat
    first: datetime  # in the series' own time zone

    @classmethod
    def starting(cls, first: datetime, repeats: str, zone: str) -> "Series":
        first = first.astimezone(ZoneInfo(zone))
        if repeats == Repeat.MONTHLY and _week_of_month(first) == 5:  # which most months lack
            repeats = Repeat.MONTHLY_LAST
        return cls(Repeat(repeats), first)

    @classmethod
    def of(cls, tournament: Tournament) -> "Series | None":
        first = tournament.series_start or tournament.regular_date
        if not (tournament.repeats and first):
            return None
        return cls.starting(first, tournament.repeats, tournament.time_zone)

    def after(self, moment: datetime) -> datetime:
        """The next regular date. An hour that the clocks skip comes an hour later, that once."""
        zone, hour = self.first.tzinfo, self.first.time()
        days = (moment.astimezone(zone).date() + timedelta(days) for days in count())
        # In UTC, since times of one zone are compared by their clock faces.
        dates = (datetime.combine(d, hour, zone).astimezone(UTC) for d in days if self._has(d))
        return next(start for start in dates if start > moment)

    def _has(self, day: date) -> bool:
        weeks, days = divmod((day - self.first.date()).days, 7)
        on_that_week = {
            Repeat.WEEKLY: True,
            Repeat.FORTNIGHTLY: weeks % 2 == 0,
            Repeat.MONTHLY: _week_of_month(day) == _week_of_month(self.first),
            Repeat.MONTHLY_LAST: _is_in_last_week(day),
        }
        return not days and on_that_week[self.repeats]

    @property
    def weekday(self) -> str:
        return date_format(self.first, "l")

    def in_words(self) -> str:
        rule = _RULES.get(self.repeats) or _MONTHLY_RULES[_week_of_month(self.first)]
        return _(rule) % {"weekday": self.weekday}


def moment_in_words(moment: datetime, zone: str) -> str:
    with timezone.override(zone):
        return render_to_string("tournaments/_moment.html", {"at": moment}).strip()
