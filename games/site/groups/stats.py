"""Who played what in a group, as a page and as a spreadsheet."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from accounts.downloads import Rows, download_xlsx
from accounts.groups.access import for_leaders
from accounts.groups.class_lists import in_order, mark_namesakes
from accounts.limits import EXPORTS
from accounts.limits.rate_limits import spend
from accounts.models import Group, User
from games.decks.naming import file_name_for
from games.stats.summaries import Summary, summaries_of
from games.tables.game_app import GameApp, Setup, game_apps
from games.tables.models import Seat, Status, Table
from games.tables.pages.lobby import Listing, listing_of
from games.tables.players import Player

GAMES_A_PAGE = 20


class Counts(NamedTuple):
    games: int
    wins: int
    with_bots: int


class Played(NamedTuple):
    listing: Listing
    started_at: datetime | None
    winners: list[Player]
    families: list[str]


@require_safe
@for_leaders
def games(request: HttpRequest, group: Group, leader: User) -> HttpResponse:
    members = group.members_seen_by(leader)
    people, summaries = in_order(members), summaries_of(members)
    mark_namesakes(people, classmates=True)
    marked = {person: f"{person.display_name} ({person.mark})" for person in people if person.mark}
    chosen = next((person for person in people if person.handle == request.GET.get("member")), None)
    tables = Table.objects.visible_to(leader).filter(group=group).exclude(started_at=None)
    tables = (tables.seating(chosen) if chosen else tables).order_by("-started_at")
    tables = tables.with_players().select_related("group", "result")
    page = Paginator(tables, GAMES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "group": group,
        "game_apps": game_apps().values(),
        "rows": [(person, _counts(summaries.get(person.pk, []))) for person in people],
        "chosen": chosen,
        "chosen_name": chosen and marked.get(chosen, chosen.display_name),
        "page": page,
        "games": [_played(table, leader, marked) for table in page],
    }
    return render(request, "groups/games.html", context)


def _counts(summaries: list[Summary]) -> list[Counts]:
    def count(own: list[Summary]) -> Counts:
        between_people = [summary for summary in own if not summary.with_bots]
        return Counts(
            sum(summary.games for summary in between_people),
            sum(summary.wins for summary in between_people),
            sum(summary.games for summary in own if summary.with_bots),
        )

    return [
        count([summary for summary in summaries if summary.game == game]) for game in game_apps()
    ]


def _named(player: Player, seat: Seat, marked: Mapping[User, str]) -> Player:
    """As the list of members has them, since a namesake may be at another table."""
    if marked.keys().isdisjoint(seat.people):
        return player
    names = (marked.get(person, person.display_name) for person in seat.people)
    return replace(player, name=" & ".join(filter(None, names)))


def _played(table: Table, leader: User, marked: Mapping[User, str]) -> Played:
    listing = listing_of(table, leader)
    players = (_named(player, table.seating[player.number], marked) for player in listing.players)
    listing = replace(listing, players=tuple(players))
    places = table.result.official_places if table.status == Status.FINISHED else []
    stayed = (player for player in listing.players if not (player.replaced or player.forfeited))
    winners = [player for player in stayed if places and places[player.number] == 1]
    families = [family.name for family in Setup.of(table).families]
    return Played(listing, table.started_at, winners, families)


@require_safe
@for_leaders
def spreadsheet(request: HttpRequest, group: Group, leader: User) -> HttpResponse:

    spend(request, EXPORTS)
    members = group.members_seen_by(leader)
    sheets = _sheets(in_order(members), summaries_of(members))
    return download_xlsx(sheets, file_name_for(group.name, "xlsx"))


def _sheets(people: Sequence[User], summaries: Mapping[int, list[Summary]]) -> dict[str, Rows]:
    """A sheet a game, a row a member, and games with bots apart."""
    sheets: dict[str, Rows] = {}
    for with_bots in (False, True):
        for game_app in game_apps().values():
            name = str(game_app.title)
            title = _("%(game)s with bots") % {"game": name} if with_bots else name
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
