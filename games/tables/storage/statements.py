"""Hand-written SQL: for a move, for an answer, and to read a table for a player.

The ORM takes several times longer to build each statement than the database takes to run it.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from accounts.models import User, Viewer
from games.tables.models import Seat, Status, Table
from games.tables.storage.columns import Columns, fetch, run

CHANGED_BY_A_MOVE = ("version", "revision", "to_move", "deadline", "turn_began", "changed_at")

_columns = cache(Columns)


def lock_table(table_id: str) -> Table:
    """Locks a table, then reads its seats. Their people's names are deferred."""
    database = connections[DEFAULT_DB_ALIAS]
    lock = " FOR UPDATE" if database.features.has_select_for_update else ""
    if not (table := _table(database, table_id, lock, _columns(User, "id", "is_active"))):
        raise Table.DoesNotExist
    return table


def find_table(viewer: Viewer, table_id: str) -> Table | None:
    """As `Table.objects.find_for` does, but quickly for a player, and with all the seats."""
    database = connections[DEFAULT_DB_ALIAS]
    if not (table := _table(database, table_id, "", _columns(User))):
        return None
    seats, mates = _columns(Seat), _columns(Seat.teammates.through)
    sql = (
        f"SELECT seat_id FROM {mates.table} JOIN {seats.table} "
        f"ON {seats.table}.id = seat_id WHERE table_id = %s"
    )
    shared = {seat_id for (seat_id,) in fetch(database, sql, table_id)}
    for seat in table.seating:
        seat.unshared = seat.pk not in shared
    if table.seat_of(viewer):
        return table
    visible = Table.objects.filter(pk=table_id).visible_to(viewer, same_manager=True)
    return table if visible.exists() else None


def calling_table(person_id: int) -> str | None:
    """The id of a table that has called this person to a seat. Every live page asks."""
    database, tables, seats = connections[DEFAULT_DB_ALIAS], _columns(Table), _columns(Seat)
    teammates = _columns(Seat.teammates.through)
    sql = (
        f"SELECT table_id FROM {seats.table} seat WHERE called AND NOT forfeited AND (user_id = %s "
        f"OR id IN (SELECT seat_id FROM {teammates.table} WHERE user_id = %s))"
        f" AND (SELECT status FROM {tables.table} WHERE id = seat.table_id) = %s ORDER BY id"
    )
    found = fetch(database, sql, person_id, person_id, Status.PLAYING.value)
    return found[0][0] if found else None


def _table(database: Any, table_id: str, lock: str, people: Columns[User]) -> Table | None:
    tables, seats = _columns(Table), _columns(Seat)
    sql = f"SELECT {tables.listed} FROM {tables.table} WHERE id = %s{lock}"
    if not (found := fetch(database, sql, table_id)):
        return None
    table: Table = tables.read(found[0], database)
    sql = (
        f"SELECT {seats.listed}, {people.listed} FROM {seats.table} LEFT JOIN {people.table} "
        f"ON {people.table}.id = user_id WHERE table_id = %s ORDER BY number"
    )
    table.seating = []
    for values in fetch(database, sql, table_id):
        seat = seats.read(values, database)
        # `seat.table` stays unset: a reference cycle at each move would cause collector pauses.
        seat.user = people.read(values[len(seats.fields) :], database) if seat.user_id else None
        table.seating.append(seat)
    return table


def has_teammates(seat: Seat) -> bool:
    sql = f"SELECT 1 FROM {_columns(Seat.teammates.through).table} WHERE seat_id = %s"
    return bool(fetch(connections[DEFAULT_DB_ALIAS], sql, seat.pk))


def insert(rows: Sequence[Model]) -> None:
    """Of one model. The database numbers them."""
    database, model = connections[DEFAULT_DB_ALIAS], type(rows[0])
    new = _columns(model, *(f.name for f in model._meta.concrete_fields if not f.primary_key))
    blanks = ", ".join([f"({', '.join(['%s'] * len(new.fields))})"] * len(rows))
    values = [value for row in rows for value in new.values_of(row, database)]
    run(database, f"INSERT INTO {new.table} ({', '.join(new.names)}) VALUES {blanks}", values)


def update(row: Model, *fields: str) -> None:
    database, changed = connections[DEFAULT_DB_ALIAS], _columns(type(row), *fields)
    sql = f"UPDATE {changed.table} SET {' = %s, '.join(changed.names)} = %s WHERE id = %s"
    run(database, sql, [*changed.values_of(row, database), row.pk])
