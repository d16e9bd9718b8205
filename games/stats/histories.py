"""Someone's past games, as far as the viewer may see their tables."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, Q

from accounts.models import User, Viewer
from games.stats.models import Credit
from games.stats.profiles import Profile
from games.tables.models import Seat, Table
from games.tables.people import Player, players_at

GAMES_A_PAGE = 10
SELECTIONS = {"": Q(), "won": Q(won=True), "rated": Q(rated=True)}


class PastGame(NamedTuple):
    credit: Credit
    others: list[Player]
    left: bool


class HistoryPage(NamedTuple):
    games: list[PastGame]
    newer: int | None  # page numbers
    older: int | None


def history_page(
    profile: Profile, viewer: Viewer, only: str, rival: User | None, number: int
) -> HistoryPage:
    """It does not count its pages, which would ask of every table whether it may be seen."""
    credits = profile.credits
    if viewer != profile.person:  # who sat at every one of them
        credits = credits.filter(
            Exists(Table.objects.visible_to(viewer).filter(pk=OuterRef("table")))
        )
    if rival:
        opposite = rival.credits.filter(table=OuterRef("table")).exclude(seat=OuterRef("seat"))
        credits = credits.filter(Exists(opposite))
    newest = credits.filter(SELECTIONS[only]).order_by("-finished_at", "-table_id")
    seats = Prefetch("table__seats", Seat.objects.select_related("user"))
    start = (number - 1) * GAMES_A_PAGE
    found = list(
        newest.prefetch_related(seats, "table__seats__teammates")[start : start + GAMES_A_PAGE + 1]
    )
    games = [_past_game(credit) for credit in found[:GAMES_A_PAGE]]
    return HistoryPage(games, number - 1 or None, number + 1 if len(found) > len(games) else None)


def _past_game(credit: Credit) -> PastGame:
    seat = credit.table.seating[credit.seat]
    others = [player for player in players_at(credit.table) if player.number != seat.number]
    return PastGame(credit, others, seat.replaced or seat.forfeited)
