"""A tournament's terms, figures and log, in words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from fractions import Fraction
from zoneinfo import ZoneInfo

from django.utils.formats import number_format, time_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext, pgettext

from games.tables.game_app import game_apps
from games.tables.pages.summary import clock_in_words
from games.tournaments.entrants import Entrant
from games.tournaments.models import Bots, Format, LogKind, LogLine, Phase, Tournament
from games.tournaments.pages.data import Names
from games.tournaments.series import Series, moment_in_words
from games.tournaments.standings import Criterion

_SENTENCES = {
    LogKind.CHANGED: gettext_noop("%(by)s changed the options."),
    LogKind.MOVED: gettext_noop("%(by)s moved this date from %(old)s to %(new)s."),
    LogKind.SKIPPED: gettext_noop("%(by)s skipped this date."),
    LogKind.PAUSED: gettext_noop("%(by)s paused the tournament."),
    LogKind.RESUMED: gettext_noop("%(by)s resumed the tournament."),
    LogKind.STARTED: gettext_noop("%(by)s started round %(round)d."),
    LogKind.STOPPED: gettext_noop(
        "%(by)s stopped round %(round)d. Each game was ranked as it stood."
    ),
    LogKind.SETTLED: gettext_noop(
        "%(by)s stopped table %(table)d of round %(round)d. It was ranked as it stood."
    ),
    LogKind.CORRECTED: gettext_noop(
        "%(by)s corrected table %(table)d of round %(round)d. Before: %(before)s. Now: %(after)s."
    ),
    LogKind.ADDED: gettext_noop("%(by)s added %(name)s."),
    LogKind.REMOVED: gettext_noop("%(by)s withdrew %(name)s."),
    LogKind.REFUSED: gettext_noop("%(by)s did not let %(name)s in."),
    LogKind.PRESENT: gettext_noop("%(by)s noted that %(name)s did play round %(round)d."),
    LogKind.DISQUALIFIED: gettext_noop("%(by)s disqualified %(name)s."),
    LogKind.REQUALIFIED: gettext_noop("%(by)s lifted the disqualification of %(name)s."),
    LogKind.VOIDED: gettext_noop(
        "%(by)s ended the tournament during round %(round)d, which does not count."
    ),
    LogKind.ENDED: gettext_noop("%(by)s ended the tournament after round %(round)d."),
    LogKind.CANCELLED: gettext_noop("%(by)s cancelled the tournament."),
    LogKind.SERIES_ENDED: gettext_noop("%(by)s cancelled this date and ended the series."),
    LogKind.DROPPED: gettext_noop("%(name)s was absent from round %(round)d, and is withdrawn."),
    LogKind.TIMED_OUT: gettext_noop(
        "Time ran out in round %(round)d. Each game was ranked as it stood."
    ),
    LogKind.TOO_FEW: gettext_noop(
        "There were too few players for a round, so the tournament stopped."
    ),
    LogKind.FORGOTTEN: gettext_noop(
        "Nothing happened for 30 days, so the tournament was cancelled."
    ),
    LogKind.DESERTED: gettext_noop("Nobody has played for several dates, so the series ends here."),
    LogKind.SEASON_FULL: gettext_noop(
        "Its season is full, so this date and the next ones count towards none. "
        "The organiser can add them to a new season."
    ),
    LogKind.LOTS: gettext_noop(
        "Lots were drawn after round %(round)d. Through: %(won)s. Not drawn: %(lost)s."
    ),
    LogKind.NO_CARDS: gettext_noop(
        "Too few of its cards are left: the tournament cannot start until others are chosen."
    ),
}
FINAL_KINDS = (
    *(LogKind.ENDED, LogKind.VOIDED, LogKind.CANCELLED, LogKind.SKIPPED),
    *(LogKind.SERIES_ENDED, LogKind.TOO_FEW, LogKind.FORGOTTEN, LogKind.DESERTED),
)


@dataclass(frozen=True, slots=True)
class Line:
    at: datetime
    text: str
    kind: str


def lines_of(log: Iterable[LogLine], names: Names) -> list[Line]:
    return [Line(line.at, _sentence(line, names), line.kind) for line in log]


def whole_log(tournament: Tournament, names: Names) -> list[Line]:
    """The log in words, latest first."""
    return lines_of(tournament.log.select_related("by").reverse(), names)


def _sentence(line: LogLine, names: Names) -> str:
    blanks = line.details | {
        "by": names.of_organiser(line.by),
        "name": line.entry_id and names(line.entry_id).name,
    }
    for moment in blanks.keys() & {"before", "after"}:
        seats = zip(names.of([seat[0] for seat in blanks[moment]]), blanks[moment], strict=True)
        blanks[moment] = ", ".join(
            f"{place}.\xa0{entrant.name} ({score})"
            for entrant, (_entry, place, score) in sorted(seats, key=lambda seat: seat[1][1])
        )
    for side in blanks.keys() & {"won", "lost"}:
        blanks[side] = ", ".join(entrant.name for entrant in names.of(blanks[side]))
    for end in blanks.keys() & {"old", "new"}:
        at = datetime.fromtimestamp(blanks[end], UTC)
        blanks[end] = moment_in_words(at, line.tournament.time_zone)
    return str(_(_SENTENCES[LogKind(line.kind)]) % blanks)


def ordinal(place: int) -> str:
    if place == 1:
        return _("1st")
    ending = 0 if place % 100 in (11, 12, 13) else place % 10
    endings = {1: _("%(place)dst"), 2: _("%(place)dnd"), 3: _("%(place)drd")}
    return endings.get(ending, _("%(place)dth")) % {"place": place}


def podium_in_words(steps: Sequence[tuple[int, Sequence[Entrant]]]) -> str:
    return " ".join(
        _("%(place)s place: %(names)s.")
        % {"place": ordinal(place), "names": ", ".join(entrant.name for entrant in entrants)}
        for place, entrants in steps
    )


def format_total(number: Fraction) -> str:
    """A total to two decimals at most, which tells apart all that a table of six can give."""
    return number_format(f"{float(number):.2f}".rstrip("0").rstrip("."))


def criterion_names(tournament: Tournament) -> dict[Criterion, str]:
    return {
        Criterion.POINTS: _("Points"),
        Criterion.ATTENDED: pgettext("tournament", "Rounds played"),
        Criterion.OPPOSITION: _("Opponents’ points"),
        Criterion.SCORE: str(game_apps()[tournament.game].score_name),
    }


def round_name(number: int, final: bool, count: int | None = None) -> str:
    if final:
        return pgettext("tournament", "Final")
    if count:
        blanks = {"number": number, "count": count}
        return pgettext("tournament", "Round %(number)d of %(count)d") % blanks
    return pgettext("tournament", "Round %(number)d") % {"number": number}


def outline_of(tournament: Tournament) -> list[str]:
    """A tournament's game, format and rounds, to tell it from others in a list."""
    lines = [str(game_apps()[tournament.game].title), str(Format(tournament.format).label)]
    if not tournament.is_knockout:
        count = tournament.round_count
        lines.append(ngettext("%(count)d round", "%(count)d rounds", count) % {"count": count})
    return lines


def rule_in_words(tournament: Tournament) -> str:
    """How it repeats, if it does."""
    return series.in_words() if (series := Series.of(tournament)) else ""


def _planned_hour(tournament: Tournament) -> str:
    """The start, in the tournament's own time zone, so that a wrong zone is seen early."""
    if not (tournament.phase == Phase.ENTERING and tournament.starts_at):
        return ""
    hour = time_format(tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone)))
    return _("At %(hour)s, time zone %(zone)s") % {"hour": hour, "zone": tournament.time_zone}


def summary_of(tournament: Tournament) -> list[str]:
    game_app = game_apps()[tournament.game]
    games, minutes = tournament.match_length, tournament.round_minutes
    score = str(game_app.score_name).lower()
    sometimes = [
        (tournament.final_table, _("Final table")),
        (games > 1, _("%(count)d games a round") % {"count": games}),
        (minutes, _("%(count)s min a round at most") % {"count": minutes}),
        (tournament.by_score, _("Ranked by: %(score)s") % {"score": score}),
        (tournament.bots == Bots.FILL, _("Bots fill the tables")),
        (True, rule_in_words(tournament)),
        (True, _planned_hour(tournament)),
        (tournament.group, tournament.group and tournament.group.name),
    ]
    return [
        *outline_of(tournament),
        _("Tables of %(count)d") % {"count": tournament.table_size},
        *(line for holds, line in sometimes if holds and line),
        *game_app.summary(tournament.setup),
        clock_in_words(tournament.clock),
    ]
