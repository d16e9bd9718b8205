"""The API's requests."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Query
from ninja.security import HttpBearer

from accounts.models import User
from accounts.tokens.actions import recognise
from games.api import actions, shapes
from games.api.access import checked_id, visible_table
from games.api.errors import problem_of
from games.api.seen import table_seen_by
from games.decks.offers import by_collection, playable_families, size_of
from games.rules.families import DEFAULT_FAMILY_SIZE, FAMILY_SIZES
from games.tables.actions import attendance
from games.tables.game_app import Setup, game_apps
from games.tables.models import Status, Table
from games.tables.pages.replays import record_of
from games.tables.refusals import Forbidden

DESCRIPTION = """\
Tables of all the site's games, for bots, scripts and load tests.

The WebSocket `/api/v1/tables/{table_id}/stream` takes the same `Authorization` header. It sends a
`Table` on connecting and after each change, with the events not yet sent. It takes a `NewMove`:
the next `Table` acknowledges it, or an `Error` refuses it.
"""

SINCE: Any = Query(0, ge=0, description="The number of the first event wanted.")  # type: ignore[type-arg]
FAMILY_SIZE: Any = Query(  # type: ignore[type-arg]
    DEFAULT_FAMILY_SIZE, ge=FAMILY_SIZES[0], le=FAMILY_SIZES[-1], description="That of the table."
)


class Call(HttpRequest):
    auth: User


class BearerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        known = recognise(request.headers[self.header])
        return known.person if known else None


api = NinjaAPI(
    title="Tablée",
    version="1",
    description=DESCRIPTION,
    auth=BearerToken(),
    docs_url=None,
    urls_namespace="api",
)


def _refuse(request: HttpRequest, error: Any) -> HttpResponse:
    return problem_of(error).response()


for kind in list(api._exception_handlers):  # `Exception` is among them
    api.add_exception_handler(kind, _refuse)


def _answers(status: int, shape: object, *errors: int) -> dict[int, object]:
    return {status: shape} | dict.fromkeys(sorted([400, 401, 413, 429, 503, *errors]), shapes.Error)


def _show(table_id: str, person: User, since: int = 0, status: int = 200) -> HttpResponse:
    table = visible_table(person, table_id)
    actions.attend(table, person)
    return JsonResponse(table_seen_by(table, person, since), status=status)


@api.post("/tables", response=_answers(201, shapes.Table, 403, 409, 422), operation_id="set_table")
def set_table(request: Call, asked: shapes.NewTable) -> HttpResponse:
    """The caller sits down, then the bots. The game starts once every seat is taken."""
    return _show(actions.set_table(request.auth, asked), request.auth, status=201)


@api.get("/tables", response=_answers(200, list[shapes.OpenTable]), operation_id="my_tables")
def my_tables(request: Call) -> list[Any]:
    """The open tables at which the caller sits, oldest first: for a program that starts again."""
    mine = Table.objects.seating(request.auth).open().order_by("created_at")
    return list(mine.values("id", "game", "status"))


@api.get("/tables/{table_id}", response=_answers(200, shapes.Table, 404, 422), operation_id="look")
def look(request: Call, table_id: str, since: int = SINCE) -> HttpResponse:
    """The table as the caller sees it, from a seat or as a spectator."""
    return _show(table_id, request.auth, since)


@api.post(
    "/tables/{table_id}/join",
    response=_answers(200, shapes.Table, 403, 404, 409),
    operation_id="join",
)
def join(request: Call, table_id: str) -> HttpResponse:
    """Takes a free seat, or the caller's own back from a bot. Asking twice does no harm."""
    actions.join(checked_id(table_id), request.auth)
    return _show(table_id, request.auth)


@api.post(
    "/tables/{table_id}/moves",
    response=_answers(200, shapes.Table, 403, 404, 409, 422),
    operation_id="move",
)
def move(request: Call, table_id: str, sent: shapes.NewMove, since: int = SINCE) -> HttpResponse:
    """Answers once the move is committed. 409: stale. 422: illegal. 403: another seat's turn."""
    actions.play(visible_table(request.auth, table_id), request.auth, sent.version, sent.move)
    return _show(table_id, request.auth, since)


@api.post(
    "/tables/{table_id}/leave",
    response=_answers(200, shapes.Table, 403, 404, 409),
    operation_id="leave",
)
def leave(request: Call, table_id: str) -> HttpResponse:
    """Frees the caller's seat, or leaves it to a bot once the game has started."""
    attendance.leave(visible_table(request.auth, table_id).id, request.auth)
    return JsonResponse(table_seen_by(Table.objects.get(pk=table_id), request.auth))


@api.get(
    "/tables/{table_id}/record",
    response=_answers(200, shapes.Record, 403, 404),
    operation_id="record",
)
def record(request: Call, table_id: str) -> HttpResponse:
    """The game's record. It holds every secret, so it is refused until the game is over."""
    table = visible_table(request.auth, table_id)
    if table.status != Status.FINISHED:
        raise Forbidden(_("A record shows every card, so it waits for the end of the game."))
    return JsonResponse(record_of(table))


@api.get(
    "/tables/{table_id}/cards", response=_answers(200, list[shapes.Card], 404), operation_id="cards"
)
def cards(request: Call, table_id: str) -> list[dict[str, str]]:
    """What the ids of its families' cards stand for. It is settled once the game has started."""
    table = visible_table(request.auth, table_id)
    faces = game_apps()[table.game].faces(Setup.of(table))
    return [
        {"id": card_id, "name": card.name, "clue": card.clue, "family": family.name}
        for card_id, (family, card) in faces.items()
    ]


@api.get("/families", response=_answers(200, list[shapes.Family], 422), operation_id="families")
def families(request: Call, family_size: int = FAMILY_SIZE) -> list[dict[str, object]]:
    """Those that the caller can play with, at a table of that `family_size`."""
    return [
        {"id": family.pk, "name": family.name, "size": size_of(family)}
        | {"collection": shelf.name, "language": shelf.language}
        for shelf, shelved in by_collection(playable_families(request.auth, family_size)).items()
        for family in shelved
    ]
