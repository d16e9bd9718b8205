"""A tournament's results as a spreadsheet: the standings, each seat of each round, and the log."""

from fractions import Fraction
from functools import partial
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.downloads import Rows
from games.tables.game_app import game_apps
from games.tournaments.pages.data import Names, TournamentData
from games.tournaments.pages.rows import StandingRow, row_of
from games.tournaments.pages.wording import criterion_names, ordinal, round_name, whole_log
from games.tournaments.standings import Criterion, PlayedRound, RoundResult

TOTALS = (Criterion.POINTS, Criterion.OPPOSITION, Criterion.SCORE)


def sheets_of(data: TournamentData, names: Names) -> dict[str, Rows]:
    log = reversed(whole_log(data.tournament, names))
    zone = ZoneInfo(data.tournament.time_zone)
    lines = [[f"{line.at.astimezone(zone):%Y-%m-%d %H:%M %Z}", line.text] for line in log]
    return {
        _("Standings"): _standings(data, names),
        _("Rounds"): _seats(data, names),
        _("Log"): [[_("When"), _("What happened")], *lines],
    }


def _standings(data: TournamentData, names: Names) -> Rows:
    tournament = data.tournament
    rounds = [round_name(n, played.final) for n, played in enumerate(data.rounds, 1)]
    totals = map(criterion_names(tournament).get, TOTALS)
    remarks = [remark_on(row_of(row, data, names)) for row in data.standings]
    yield [_("Player"), _("Place"), *totals, *rounds, *[_("Remark")] * any(remarks)]
    for row, remark in zip(data.standings, remarks, strict=True):
        figures = (_number(row.figures[total]) for total in TOTALS)
        cells = map(partial(_cell, by_score=tournament.by_score), row.results, data.rounds)
        yield [names(row.entrant).name, row.place, *figures, *cells, *[remark] * bool(remark)]


def remark_on(row: StandingRow) -> str:
    """What decided a row's place, other than its total."""
    tie_breaks = (f"{tie_break.name} {tie_break.value}" for tie_break in row.tie_breaks)
    return " · ".join(filter(None, [row.mark, *tie_breaks]))


def _cell(result: RoundResult | None, played: PlayedRound, by_score: bool) -> object:
    """What a round added to the total that ranks, but a final's place."""
    if not result or result.points is None:
        return None
    if played.final and result.place:
        return ordinal(result.place)
    return _number(result.score if by_score else result.points)


def _seats(data: TournamentData, names: Names) -> Rows:
    score = str(game_apps()[data.tournament.game].score_name)
    where = [pgettext("tournament", "Round"), _("Table")]
    yield [_("Player"), *where, _("Place"), _("Points"), score, _("Remark")]
    for index in range(len(data.rounds)):
        results = [(r, row.entrant) for row in data.standings if (r := row.results[index])]
        for result, entrant in sorted(results, key=lambda r: (r[0].table or 0, r[0].place or 0)):
            remark = _("Absent") if result.absent else None if result.table else _("Sat out")
            figures = map(_number, (result.points, result.score))
            yield [names(entrant).name, index + 1, result.table, result.place, *figures, remark]


def _number(figure: Fraction | None) -> float | None:
    return None if figure is None else round(float(figure), 2)
