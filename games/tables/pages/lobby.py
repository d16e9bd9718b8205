"""The lobby's lists of tables: a viewer's own, and those that a whole audience shares."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import Reach, Viewer
from games.tables.game_app import Setup, game_apps
from games.tables.models import OPEN, Seat, Status, Table, Tables
from games.tables.pages.parts import Part
from games.tables.pages.rendering import active_renderer
from games.tables.pages.summary import marks_of
from games.tables.players import Player, players_at, whose_turn
from games.tables.turns import ended_unseen, waiting_for

LIST_LENGTH = 20
OWN_LIST_LENGTH = 100  # beside those that wait for the viewer, which are all listed
FINISHED_GAMES_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Listing:
    url: str
    code: str  # only where it lets the viewer sit down
    title: str
    summary: str
    players: tuple[Player, ...]
    state: str
    against: bool = False  # `players` are the viewer's opponents
    awaited: bool = False  # it waits for the viewer
    urgent: bool = False  # unhurried, with a move, a yes or an ending that waits for the viewer


class LobbyRow(NamedTuple):
    html: str
    people: frozenset[int]  # who sit there, and have it in a list of their own


def turns_of(viewer: Viewer, most: int | None = None, but: str = "") -> list[Listing]:
    """The games that wait for the viewer, apart from the table `but`."""
    tables = _read(waiting_for(viewer).exclude(pk=but), most)
    return [_own_listing(table, viewer, awaited=True) for table in tables]


def own_tables(viewer: Viewer) -> list[Listing]:
    """All their turns, the games that ended without them, other open ones, and the last few."""
    if not viewer.is_authenticated:
        return []
    turns, mine = turns_of(viewer), Table.objects.seating(viewer).order_by("-changed_at")
    # A match has one line, for the game that it has reached.
    following = Table.objects.seating(viewer).filter(previous=OuterRef("pk"), match_game__gt=1)
    last = mine.filter(~Exists(following.exclude(status=Status.ABANDONED)))
    unseen = ExpressionWrapper(ended_unseen(viewer), BooleanField())
    # It may wait a month for someone else, so whoever has left it counts it among their past games.
    own = Seat.objects.filter(Q(user=viewer) | Q(teammates=viewer), table=OuterRef("pk"))
    left = Q(Exists(own.filter(walked_out=True)), unhurried=True)
    current = last.annotate(unseen=unseen).filter(Q(~left, status__in=OPEN) | Q(unseen=True))
    tables = _read(current.order_by("-unseen", "-changed_at"), len(turns) + OWN_LIST_LENGTH)
    forgotten = Q(unhurried=True, status=Status.ABANDONED, started_at__isnull=False)
    finished = last.filter(Q(result__isnull=False) | forgotten | left).exclude(
        pk__in=[table.pk for table in tables]
    )
    listings = {turn.url: turn for turn in turns}
    for table in tables + _read(finished, FINISHED_GAMES_SHOWN):
        if (url := table.get_absolute_url()) not in listings:
            listings[url] = _own_listing(table, viewer, unseen=getattr(table, "unseen", False))
    return sorted(listings.values(), key=lambda one: (not one.awaited, not one.urgent))


def own_rows(listings: Sequence[Listing]) -> list[LobbyRow]:
    verbs = {True: pgettext("verb", "Play"), False: pgettext("verb", "Open")}
    return [LobbyRow(_html(one, verbs[one.awaited]), frozenset()) for one in listings]


def _own_listing(
    table: Table, viewer: Viewer, awaited: bool = False, unseen: bool = False
) -> Listing:
    listing, own = listing_of(table, viewer), table.seat_of(viewer)
    if not own:
        return listing
    if table.status == Status.WAITING:
        if own.ready or table.free_seats or not table.unhurried:
            return listing
        return replace(
            listing,
            players=_opponents(listing, own),
            state=_("Ready to play?"),
            against=True,
            awaited=True,
            urgent=True,
        )
    # During an interlude, whose turn comes next would give the scene's end away.
    mover = None if table.interlude or table.paused else table.to_move
    state = listing.state
    if awaited and mover == own.number:
        state = _("Your turn!")
    elif mover is not None and (awaited or table.unhurried) and not own.replaced:
        state = whose_turn(listing.players[mover].name)
    elif unseen:
        state = _("Ended while you were away")
    team = listing.players[own.number].name if len(own.people) > 1 else ""
    return replace(
        listing,
        players=_opponents(listing, own),
        summary=" · ".join(filter(None, [listing.summary, team])),
        state=state,
        against=True,
        awaited=awaited,
        urgent=table.unhurried and (awaited or unseen),
    )


def _opponents(listing: Listing, own: Seat) -> tuple[Player, ...]:
    """People before bots, since a button has room for only the first names."""
    others = (player for player in listing.players if player.number != own.number)
    return tuple(sorted(others, key=lambda player: bool(player.level)))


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


def _rows(tables: Tables, viewer: Viewer, verb: str) -> list[LobbyRow]:
    return [
        LobbyRow(
            _html(listing_of(table, viewer), verb),
            frozenset(person.pk for seat in table.seating for person in seat.people),
        )
        for table in _read(tables, LIST_LENGTH)
    ]


def _read(tables: Tables, most: int | None) -> list[Table]:
    return list(tables.with_players().select_related("group")[:most])


def _html(listing: Listing, verb: str) -> str:
    return active_renderer().cached("site/lobby/_table.html", table=listing, verb=verb)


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
