"""The home page's lists, of tables and of tournaments, and the socket that keeps them fresh."""

import time
from typing import NamedTuple

from django.utils.translation import get_language

from accounts.models import Reach, Viewer
from games.learning.week.banners import Banners, banners_for
from games.site.lobby_index import Index
from games.tables.actions.changes import LOBBY_GROUP
from games.tables.actions.managing import call_for
from games.tables.live.overviews import OverviewConsumer, Readings
from games.tables.models import Table
from games.tables.pages.lobby import Listing as TableListing
from games.tables.pages.lobby import LobbyRow, list_part, own_rows, own_tables, shown_tables
from games.tables.pages.parts import Page, Part
from games.tables.turns import turns_group
from games.tournaments.pages.listings import Listing, coming_for

# Rows are read a moment after their index, so a change that was undone in between would stay.
ROWS_KEPT_SECONDS = 60

_indexes: Readings[Index] = Readings(1)
_shown: Readings[tuple[int, dict[str, list[LobbyRow]]]] = Readings(128)


def index_since(since: float) -> Index:
    return _indexes.known(LOBBY_GROUP, since) or _indexes.take(LOBBY_GROUP, Index)


def stamp_of(viewer: Viewer, reach: Reach, index: Index) -> str:
    """Two home pages with the same stamp show the same, even if one slept through a whole game."""
    return f"{index.stamp(viewer, reach)}-{Table.objects.seating(viewer).count()}"


class OwnLists(NamedTuple):
    tables: list[LobbyRow]
    tournaments: list[Listing]
    call: str
    under_way: str  # the address of their latest game that is neither over nor unhurried
    turns: list[TableListing]  # the unhurried games with a move, a yes or an ending for them

    @classmethod
    def of(cls, viewer: Viewer) -> "OwnLists":
        hurried = Table.objects.seating(viewer).under_way().filter(unhurried=False)
        table, tables = hurried.order_by("-changed_at").first(), own_tables(viewer)
        under_way = table.get_absolute_url() if table else ""
        urgent = [one for one in tables if one.urgent]
        return cls(own_rows(tables), coming_for(viewer), call_for(viewer), under_way, urgent)


def banners_at_home(viewer: Viewer, reach: Reach, index: Index) -> Banners:
    """The index says which groups have been set something, so others' pages make no query."""
    groups = list(index.of_banners(reach))
    return banners_for(viewer, reach, groups) if groups and viewer.is_authenticated else Banners()


def home_lobby(
    viewer: Viewer, reach: Reach, index: Index, own: OwnLists, banners: Banners, stamp: str
) -> Page:
    """Its first part stands apart, at the top of the home page."""
    context = {"tournaments": tuple(own.tournaments), "call": own.call}
    near = next((one for one in own.tournaments if one.near), None)
    up_next = {"under_way": own.under_way, "banners": banners, "tournament": near}
    up_next |= {"game": next(iter(own.turns), None), "more_turns": len(own.turns[1:])}
    lists = {
        name: [row for row in rows if viewer.pk not in row.people]
        for name, rows in _shown_to(reach, index).items()
    }
    # Under a banner, a class's open tables are far down a phone's page.
    up_next["table_waits"] = bool(banners and reach.sheltered and lists["open"])
    parts = [
        Part("up_next", "site/lobby/_up_next.html", up_next, recurs=True),
        Part("tournaments", "site/lobby/_tournaments.html", context, recurs=True),
        list_part("mine", own.tables),
        *(list_part(name, rows) for name, rows in lists.items()),
        Part("screen", "site/lobby/_stamp.html", {"stamp": stamp}),
    ]
    return Page("site/lobby/lobby.html", {}, parts)


def _shown_to(reach: Reach, index: Index) -> dict[str, list[LobbyRow]]:
    """Read and rendered once, for all who have the same reach and language."""
    audience, checksum = (reach, get_language()), index.of_tables(reach)
    known = _shown.known(audience, time.monotonic() - ROWS_KEPT_SECONDS)
    if not known or known[0] != checksum:
        known = _shown.take(audience, lambda: (checksum, shown_tables(reach)))
    return known[1]


class LobbyConsumer(OverviewConsumer):
    _stamp = ""
    _hidden_games: tuple[str, ...] | None = None
    _own: tuple[object, OwnLists] | None = None
    _banners: tuple[object, Banners] | None = None

    def page_groups(self) -> list[str]:
        return [LOBBY_GROUP, *([turns_group(self.viewer.pk)] if self.viewer.pk else [])]

    def is_current(self, since: float) -> bool:
        index, shown = _indexes.known(LOBBY_GROUP, since), self._stamp.rpartition("-")[0]
        return bool(index and self.reach and index.stamp(self.viewer, self.reach) == shown)

    def changes(self, since: float) -> str | None:
        assert self.reach
        if self._hidden_games not in (None, self.reach.hidden_games):
            return None  # the games' own buttons are no live part, so the page is loaded again
        self._hidden_games = self.reach.hidden_games
        index, before = index_since(since), self._stamp or self.query.get("stamp")
        self._stamp = stamp = stamp_of(self.viewer, self.reach, index)
        if stamp == before:
            return ""
        edition = index.of_own(self.viewer, self.reach), stamp.rpartition("-")[2]
        if not self._own or self._own[0] != edition:
            self._own = edition, OwnLists.of(self.viewer)
        asked = self.reach, index.of_banners(self.reach)
        if not self._banners or self._banners[0] != asked:
            self._banners = asked, banners_at_home(self.viewer, self.reach, index)
        own, banners = self._own[1], self._banners[1]
        return self.turn_to(home_lobby(self.viewer, self.reach, index, own, banners, stamp))
