"""A table as one person sees it, in JSON. It is made by adding what their seat may know."""

import json

from accounts.models import User
from games.rules.entries import Json
from games.rules.game import Event
from games.tables.models import Status, Table
from games.tables.storage.histories import history_of


def table_seen_by(table: Table, person: User, since: int = 0) -> Json:
    """With its events from number `since`. A pause for reading holds none of them back."""
    seat, history = table.seat_of(person), history_of(table)
    number = seat.number if seat else None
    moving = table.status == Status.PLAYING and number == table.to_move
    return {
        "id": table.id,
        "status": table.status,
        "seat": number,
        "version": table.version,
        "to_move": table.to_move,
        "legal": [move.to_json() for move in history.game.legal()] if moving else [],
        "events": history.seen_by(number, since),
        "result": table.result.standing.to_json() if table.status == Status.FINISHED else None,
        "game": table.game,
        "players": table.players,
        "options": table.options,
        "replaced": bool(seat and seat.replaced),
    }


def move_seen_by(before: Json, move: Json) -> str:
    """The table that follows one already seen, from the news of a move and with no query."""
    seat = before["seat"]
    events = [Event(*event).seen_by(seat) for event in move["events"]]
    table = before | {"version": move["version"], "to_move": move["to_move"], "events": events}
    del table["legal"]  # which the news holds already spelled out
    legal = ", ".join(move["legal"]) if seat == move["to_move"] else ""
    return f'{json.dumps(table)[:-1]}, "legal": [{legal}]}}'
