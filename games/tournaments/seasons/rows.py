"""A season's standings as pages list them: plain values, in the viewer's language."""

from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.tables.pages.rendering import active_renderer
from games.tournaments.models import Tournament
from games.tournaments.pages.data import Names
from games.tournaments.pages.rows import StandingRow, TieBreak
from games.tournaments.pages.wording import ordinal
from games.tournaments.seasons.data import Evening, SeasonData
from games.tournaments.seasons.points import SeasonStanding, Tie, counted_of
from games.tournaments.seasons.race import race_of

A_PAGE = 50
SIGNS = {Tie.WINS: "🏆", Tie.BEST: "⭐", Tie.DROPPED: "✂️"}


def _tie_break(tie: Tie, value: str = "") -> TieBreak:
    titles = {
        Tie.WINS: _("Tournaments won"),
        Tie.BEST: _("Best result"),
        Tie.DROPPED: _("Best result that does not count"),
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


def counting_in_words(data: SeasonData) -> str:
    """Which results make a total, and when one more will: or a total that stays put looks wrong."""
    season, played, counted = data.season, len(data.evenings), data.counted
    if counted == played and season.ended_at:
        return _("All results count.")
    if counted == played and counted_of(played + 1, season.best) > counted:
        return _("All results count so far.")
    now = ngettext(
        "Only each player’s best result counts.",
        "Only each player’s %(count)s best results count.",
        counted,
    ) % {"count": counted}
    if season.best or season.ended_at:
        return now
    soon = next(number for number in count(played) if counted_of(number) > counted)
    later = _("From the %(nth)s tournament, the best %(count)d will count.")
    return f"{now} {later % {'nth': ordinal(soon), 'count': counted + 1}}"


class Cell(NamedTuple):
    """One person's result in one tournament."""

    points: int
    place: str  # empty if they were disqualified
    field: int
    dropped: bool


def standings_table(
    request: HttpRequest, data: SeasonData, names: Names, here: Sequence[int]
) -> dict[str, Any]:
    """What tournaments/seasons/_standings.html takes as `table`. The latest tournament is first."""
    listed = Paginator(data.standings, A_PAGE).get_page(request.GET.get("page"))
    own = [row for person in here if (row := data.standing_of.get(person))]
    shown = [*(row for row in own if row not in listed), *listed]  # nobody has to look for theirs
    visible = Tournament.objects.visible_to(request.user).filter(season=data.season)
    latest_first, renderer, in_words = data.evenings[::-1], active_renderer(), cache(ordinal)

    def cell(standing: SeasonStanding, evening: Evening) -> Cell | None:
        if not (result := standing.results[evening.number - 1]):
            return None
        place = in_words(result.place) if result.place else ""
        return Cell(result.points, place, evening.field, evening.number - 1 in standing.dropped)

    def cells(standing: SeasonStanding) -> SafeString:
        if (key := (renderer, standing.entrant)) not in data.drawn:
            each = [cell(standing, evening) for evening in latest_first]
            data.drawn[key] = renderer.each("tournaments/seasons/_cell.jinja", "cell", each)
        return data.drawn[key]

    return {
        "data": data,
        "evenings": latest_first,
        "counting": counting_in_words(data),
        "drops": any(row.dropped for row in shown),
        "own": [season_row(row, names) for row in own if row.place],
        "openable": set(visible.values_list("pk", flat=True)),
        "listed": listed,
        "rows": [(season_row(row, names), cells(row), row in own) for row in shown],
        "key": season_key(shown),
        "race": race_of(data, names, request.user.pk),
    }
