"""A tournament's results as a spreadsheet: the standings, each seat of each round, and the log."""

from fractions import Fraction
from functools import partial
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.sheets import Rows
from games.tables.game_app import game_apps
from games.tournaments.pages.data import Names, Record
from games.tournaments.pages.rows import Row, row_of
from games.tournaments.pages.wording import figure_names, ordinal, round_name, whole_log
from games.tournaments.standings import Figure, Outing, Played

TOTALS = (Figure.POINTS, Figure.OPPOSITION, Figure.SCORE)


def sheets_of(record: Record, names: Names) -> dict[str, Rows]:
    log = reversed(whole_log(record.tournament, names))
    zone = ZoneInfo(record.tournament.time_zone)
    acts = [[f"{line.at.astimezone(zone):%Y-%m-%d %H:%M %Z}", line.text] for line in log]
    return {
        _("Standings"): _standings(record, names),
        _("Rounds"): _seats(record, names),
        _("Log"): [[_("When"), _("What happened")], *acts],
    }


def _standings(record: Record, names: Names) -> Rows:
    tournament = record.tournament
    rounds = [round_name(n, played.final) for n, played in enumerate(record.rounds, 1)]
    totals = map(figure_names(tournament).get, TOTALS)
    remarks = [_remark(row_of(row, record, names)) for row in record.standings]
    yield [_("Player"), _("Place"), *totals, *rounds, *[_("Remark")] * any(remarks)]
    for row, remark in zip(record.standings, remarks, strict=True):
        figures = (_number(row.figures[total]) for total in TOTALS)
        cells = map(partial(_cell, by_score=tournament.by_score), row.outings, record.rounds)
        yield [names(row.entrant).name, row.place, *figures, *cells, *[remark] * bool(remark)]


def _remark(row: Row) -> str:
    """What its place owes to anything but its total."""
    tie_breaks = (f"{tie_break.name} {tie_break.value}" for tie_break in row.tie_breaks)
    return " · ".join(filter(None, [row.mark, *tie_breaks]))


def _cell(outing: Outing | None, played: Played, by_score: bool) -> object:
    """What a round added to the total that ranks, but a final's place."""
    if not outing or outing.points is None:
        return None
    if played.final and outing.place:
        return ordinal(outing.place)
    return _number(outing.score if by_score else outing.points)


def _seats(record: Record, names: Names) -> Rows:
    score = str(game_apps()[record.tournament.game].score_name)
    where = [pgettext("tournament", "Round"), _("Table")]
    yield [_("Player"), *where, _("Place"), _("Points"), score, _("Remark")]
    for index in range(len(record.rounds)):
        outings = [(o, row.entrant) for row in record.standings if (o := row.outings[index])]
        for outing, entrant in sorted(outings, key=lambda o: (o[0].table or 0, o[0].place or 0)):
            remark = _("Absent") if outing.absent else None if outing.table else _("Sat out")
            figures = map(_number, (outing.points, outing.score))
            yield [names(entrant).name, index + 1, outing.table, outing.place, *figures, remark]


def _number(figure: Fraction | None) -> float | None:
    return None if figure is None else round(float(figure), 2)
