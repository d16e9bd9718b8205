"""The lobby, drawn for each viewer."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from accounts.models import Viewer
from games.tables.box import Setup, boxes
from games.tables.models import Seat, Status, Table, Tables
from games.tables.parts import Page, Part
from games.tables.people import Player, players_at
from games.tables.summary import marks_of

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


def lobby_page(viewer: Viewer) -> Page:
    tables = Table.objects.with_players().select_related("group")
    mine = tables.seating(viewer).order_by("-changed_at")
    others = (
        tables.visible_to(viewer).exclude(pk__in=mine.open().values("pk")).order_by("-created_at")
    )
    free = Exists(Seat.objects.filter(table=OuterRef("pk"), user=None, level=""))

    def listed(tables: Tables, most: int = LIST_LENGTH) -> list[Listing]:
        return [listing_of(table, viewer) for table in tables[:most]]

    # Worded so that SQLite starts from the few tables wanted, and not from every finished one.
    finished = listed(mine.filter(result__isnull=False), FINISHED_GAMES_SHOWN)
    under_way = others.filter(pk__in=Table.objects.under_way().values("pk"))
    lists = {
        "mine": listed(mine.open(), most=100) + finished,
        "open": listed(others.filter(free, status=Status.WAITING)),
        "watch": listed(under_way.exclude(pk__in=mine.values("pk"))),
    }
    parts = [Part(name, f"lobby/_{name}.html", {"tables": rows}) for name, rows in lists.items()]
    return Page("lobby/lobby.html", {}, parts)


def listing_of(table: Table, viewer: Viewer) -> Listing:
    box, seat = boxes()[table.game], table.seat_of(viewer)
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
        str(box.title),
        " · ".join([box.summary(Setup.of(table))[0], *marks_of(table)]),
        players_at(table),
        state,
    )
