"""A season's results as a spreadsheet: the standings, each result, and the tournaments."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.downloads import Rows
from accounts.models import Viewer
from games.tables.game_app import game_apps
from games.tournaments.pages.data import Names
from games.tournaments.pages.workbook import remark_on
from games.tournaments.seasons.data import SeasonData
from games.tournaments.seasons.listings import dates_of
from games.tournaments.seasons.points import SeasonStanding
from games.tournaments.seasons.rows import season_row


def sheets_of(data: SeasonData, viewer: Viewer) -> dict[str, Rows]:
    names = Names(data, viewer)
    titles = {date.tournament.id: date.listing.name for date in dates_of(data.season, viewer)}
    return {
        _("Standings"): _standings(data, names),
        _("Results"): _results(data, names),
        _("Tournaments"): _tournaments(data, titles),
    }


def _standings(data: SeasonData, names: Names) -> Rows:
    evenings = [f"{evening.number} · {evening.began:%Y-%m-%d}" for evening in data.evenings]
    remarks = [remark_on(season_row(row, names)) for row in data.standings]
    total = _("Total of the best %(count)d") % {"count": data.counted}
    heads = [_("Player"), _("Place"), total if data.counted > 1 else _("Total")]
    yield [*heads, *evenings, *[_("Remark")] * any(remarks)]
    for row, remark in zip(data.standings, remarks, strict=True):
        cells = (_cell(row, index) for index in range(len(evenings)))
        yield [names(row.entrant).name, row.place, row.total, *cells, *[remark] * bool(remark)]


def _cell(row: SeasonStanding, index: int) -> object:
    """Points that are dropped are text, so that a sum of the row gives its total."""
    if not (result := row.results[index]):
        return None
    if not result.place:
        return pgettext("one player", "Disqualified")
    if index in row.dropped:
        return _("(%(points)d dropped)") % {"points": result.points}
    return result.points


def _results(data: SeasonData, names: Names) -> Rows:
    yield [_("Player"), _("Tournament"), _("Place"), _("Points"), _("Points that count")]
    for index, evening in enumerate(data.evenings):
        in_order = sorted(evening.results.items(), key=lambda one: (not one[1].place, one[1].place))
        for person, (place, points) in in_order:
            counted = 0 if index in data.standing_of[person].dropped else points
            yield [names(person).name, evening.number, place, points, counted]


def _tournaments(data: SeasonData, titles: Mapping[str, str]) -> Rows:
    which_game = pgettext("which game", "Game")
    yield [_("Tournament"), _("Name of the tournament"), _("When"), which_game, _("Players")]
    for evening in data.evenings:
        tournament, began = evening.tournament, f"{evening.began:%Y-%m-%d %H:%M %Z}"
        game = str(game_apps()[tournament.game].title)
        yield [evening.number, titles.get(tournament.id), began, game, evening.field]
