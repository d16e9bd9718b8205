"""A group's stats as a spreadsheet: a sheet a game, a row a member, and bots' games apart."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import User
from accounts.sheets import Rows
from games.stats.summaries import Summary
from games.tables.game_app import GameApp, game_apps


def sheets_of(people: Sequence[User], summaries: Mapping[int, list[Summary]]) -> dict[str, Rows]:
    sheets: dict[str, Rows] = {}
    for with_bots in (False, True):
        for game_app in game_apps().values():
            title = (
                _("%(game)s with bots") % {"game": game_app.title}
                if with_bots
                else str(game_app.title)
            )
            rows = [_header(game_app)]
            for person in people:
                own = summaries.get(person.pk, [])
                found = (s for s in own if (s.game, s.with_bots) == (game_app.name, with_bots))
                rows.append(_row(person, next(found, None)))
            sheets[title] = rows
    return sheets


def _header(game_app: GameApp) -> list[object]:
    usual = [
        _("Name at the table"),
        _("Username"),
        _("Games played"),
        pgettext("games won", "Wins"),
        _("Mean place"),
    ]
    samples = game_app.figures(defaultdict(lambda: 1))
    figures = [f"{one.label} (%)" if one.text.endswith("%") else one.label for one in samples]
    return [*usual, _("Rating"), _("Provisional rating"), _("Last game"), *figures]


def _row(person: User, summary: Summary | None) -> list[object]:
    who = [person.display_name, None if person.is_guest else person.username]
    if not summary:
        return [*who, 0, 0]
    played = [summary.games, summary.wins, round(summary.mean_place, 2)]
    rating = [summary.rating, _("yes") if summary.provisional else None]
    figures = [figure.number for figure in summary.figures]
    return [*who, *played, *rating, summary.last_played.date(), *figures]
