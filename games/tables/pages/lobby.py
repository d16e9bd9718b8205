"""The lobby's lists of tables: a viewer's own, and those that a whole audience shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import Reach, Viewer
from games.tables.game_app import Setup, game_apps
from games.tables.models import Seat, Status, Table, Tables
from games.tables.pages.parts import Part
from games.tables.pages.rendering import active_renderer
from games.tables.pages.summary import marks_of
from games.tables.players import Player, players_at

LIST_LENGTH = 20
FINISHED_GAMES_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Listing:
    url: str
    code: str  # only where it lets the viewer sit down
    title: str
    summary: str
    players: tuple[Player, ...]
    state: str


class LobbyRow(NamedTuple):
    html: str
    people: frozenset[int]  # who sit there, and have it in a list of their own


def own_tables(viewer: Viewer) -> list[LobbyRow]:
    mine, verb = Table.objects.seating(viewer).order_by("-changed_at"), pgettext("verb", "Open")
    # A match has one line, for the game that it has reached.
    following = Table.objects.seating(viewer).filter(previous=OuterRef("pk"), match_game__gt=1)
    last = mine.filter(~Exists(following.exclude(status=Status.ABANDONED)), result__isnull=False)
    finished = _rows(last, viewer, verb, FINISHED_GAMES_SHOWN)
    return _rows(mine.open(), viewer, verb, most=100) + finished


def shown_tables(reach: Reach) -> dict[str, list[LobbyRow]]:
    """By list, as they look to someone who sits at none of them."""
    shown, nobody = Table.objects.shown_to(reach).order_by("-created_at"), AnonymousUser()
    shown = shown.exclude(game__in=reach.hidden_games, managed_by="")
    free = Exists(Seat.objects.filter(table=OuterRef("pk"), user=None, level=""))
    # Worded so that SQLite starts from the few tables wanted, and not from every finished one.
    under_way = shown.filter(pk__in=Table.objects.under_way().values("pk"))
    return {
        "open": _rows(shown.filter(free, status=Status.WAITING), nobody, _("Join")),
        "watch": _rows(under_way, nobody, _("Watch")),
    }


def list_part(name: str, rows: Sequence[LobbyRow]) -> Part:
    return Part(
        name, f"site/lobby/_{name}.html", {"rows": SafeString("".join(r.html for r in rows))}
    )


def _rows(tables: Tables, viewer: Viewer, verb: str, most: int = LIST_LENGTH) -> list[LobbyRow]:
    return [
        LobbyRow(
            active_renderer().cached(
                "site/lobby/_table.html", table=listing_of(table, viewer), verb=verb
            ),
            frozenset(person.pk for seat in table.seating for person in seat.people),
        )
        for table in tables.with_players().select_related("group")[:most]
    ]


def listing_of(table: Table, viewer: Viewer) -> Listing:
    game_app, seat = game_apps()[table.game], table.seat_of(viewer)
    if table.status == Status.FINISHED and not table.interlude:
        state = _("Finished")
    elif table.status == Status.ABANDONED:
        state = _("Closed")
    elif table.status == Status.WAITING:
        state = _("Waiting for players")
    elif table.paused:
        state = _("Paused")
    else:
        state = _("A bot is playing for you") if seat and seat.replaced else _("Under way")
    return Listing(
        table.get_absolute_url(),
        table.code if table.free_seats and not seat else "",
        str(game_app.title),
        " · ".join([*game_app.summary(Setup.of(table))[:1], *_stage(table), *marks_of(table)]),
        players_at(table),
        state,
    )


def _stage(table: Table) -> list[str]:
    blanks = {"game": table.match_game, "length": table.match_length}
    if table.match_length == 1:
        return []
    if table.status == Status.WAITING:
        return [_("A match of %(count)d games") % {"count": table.match_length}]
    return [_("Game %(game)s of %(length)s") % blanks]
