"""A season's standings as pages list them: plain values, in the viewer's language."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.tournaments.pages.data import Names
from games.tournaments.pages.rows import StandingRow, TieBreak
from games.tournaments.seasons.data import SeasonData
from games.tournaments.seasons.points import SeasonStanding, Tie

A_PAGE = 50
SIGNS = {Tie.WINS: "🏆", Tie.BEST: "⭐", Tie.PLAYED: "🪑"}


def _tie_break(tie: Tie, value: str = "") -> TieBreak:
    titles = {
        Tie.WINS: _("Tournaments won"),
        Tie.BEST: _("Best result"),
        Tie.PLAYED: _("Tournaments played"),
    }
    return TieBreak(tie.name.lower(), SIGNS[tie], titles[tie], value)


def season_row(standing: SeasonStanding, names: Names) -> StandingRow:
    """As tournaments/_row.html and _marks.html take it."""
    counted = (r for i, r in enumerate(standing.results) if r and i not in standing.dropped)
    mark = "" if standing.place else pgettext("one player", "Disqualified")
    return StandingRow(
        standing.place,
        names(standing.entrant),
        total=str(standing.total),
        addends=tuple([str(result.points) for result in counted]),
        points=str(standing.total),
        opposition="",
        score="",
        mark=mark,
        decisive=bool(mark),
        tie_breaks=tuple(_tie_break(t, str(standing.figures[t])) for t in standing.tie_breaks),
    )


def season_key(standings: Sequence[SeasonStanding]) -> list[TieBreak]:
    """The tie-breaks that these standings show, in the order in which they apply."""
    return [_tie_break(tie) for tie in Tie if any(tie in row.tie_breaks for row in standings)]


def _cells(standing: SeasonStanding) -> SafeString:
    cells = []
    for index, result in enumerate(standing.results):
        text = result.points if result else ""
        cells.append(
            format_html("<td>({})</td>" if index in standing.dropped else "<td>{}</td>", text)
        )
    return SafeString("".join(cells))


def standings_table(request: HttpRequest, data: SeasonData, names: Names) -> dict[str, Any]:
    """What tournaments/seasons/_standings.html takes as `table`."""
    listed = Paginator(data.standings, A_PAGE).get_page(request.GET.get("page"))
    return {
        "evenings": data.evenings,
        "listed": listed,
        "rows": [(season_row(row, names), _cells(row)) for row in listed],
    }
