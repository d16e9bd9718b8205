"""Someone's past games, as far as the viewer may see their tables."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, Q, prefetch_related_objects

from accounts.models import User, Viewer
from games.stats.models import Credit
from games.stats.profiles import Profile
from games.tables.models import Seat, Table
from games.tables.players import Player, players_at

GAMES_A_PAGE = 10
SELECTIONS = {"": Q(), "won": Q(won=True), "rated": Q(rated=True)}


class PastGame(NamedTuple):
    credit: Credit
    others: list[Player]
    left: bool


class HistoryPage(NamedTuple):
    games: list[PastGame]
    newer: str  # the pages on either side, if there are any
    older: str


def history_page(
    profile: Profile, viewer: Viewer, only: str, rival: User | None, page: str
) -> HistoryPage:
    """A page is `before-TABLE` or `after-TABLE`. Numbering them would ask of every table between
    whether it may be seen."""
    credits = profile.credits
    if viewer != profile.person:  # who sat at every one of them
        credits = credits.filter(
            Exists(Table.objects.visible_to(viewer).filter(pk=OuterRef("table")))
        )
    if rival:
        opposite = rival.credits.filter(table=OuterRef("table")).exclude(seat=OuterRef("seat"))
        credits = credits.filter(Exists(opposite))
    credits = credits.filter(SELECTIONS[only])
    side, edge = _edge(profile, page)
    if edge:
        beyond = "gt" if side == "after" else "lt"
        tied = Q(finished_at=edge.finished_at, **{f"table__pk__{beyond}": edge.table_id})
        credits = credits.filter(
            Q(**{f"finished_at__{beyond}": edge.finished_at}) | tied,
            **{f"finished_at__{beyond}e": edge.finished_at},  # for the index
        )
    in_order = credits.order_by("-finished_at", "-table_id").defer("counts", "families")
    found = list((in_order.reverse() if side == "after" else in_order)[: GAMES_A_PAGE + 1])
    shown, more = found[:GAMES_A_PAGE], len(found) > GAMES_A_PAGE
    if side == "after":
        shown.reverse()
    seats = Prefetch("table__seats", Seat.objects.select_related("user"))
    prefetch_related_objects(shown, seats, "table__seats__teammates")
    newer, older = (more, True) if side == "after" else (side == "before", more)
    return HistoryPage(
        [_past_game(credit) for credit in shown],
        f"after-{shown[0].table_id}" if shown and newer else "",
        f"before-{shown[-1].table_id}" if shown and older else "",
    )


def _edge(profile: Profile, page: str) -> tuple[str, Credit | None]:
    """The game that a page starts beyond. An invalid `page` gives the first page."""
    side, _dash, table_id = page.partition("-")
    named = side in ("before", "after") and table_id.isalnum()
    edge = profile.credits.filter(table=table_id).first() if named else None
    return side if edge else "", edge


def _past_game(credit: Credit) -> PastGame:
    seat = credit.table.seating[credit.seat]
    others = [player for player in players_at(credit.table) if player.number != seat.number]
    return PastGame(credit, others, seat.replaced or seat.forfeited)
