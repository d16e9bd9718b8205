"""Hand-written SQL: the four statements of a move, and those that read a table for a player.

The ORM takes several times longer to build each of them than the database takes to run it.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

from accounts.models import User, Viewer
from games.tables.models import Move, Seat, Status, Table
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


def add_to_log(lines: Sequence[Move]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    log = _columns(Move, "table", "number", "entry", "chosen_by", "played_at")
    blanks = ", ".join([f"({', '.join(['%s'] * len(log.fields))})"] * len(lines))
    values = [value for line in lines for value in log.values_of(line, database)]
    run(database, f"INSERT INTO {log.table} ({', '.join(log.names)}) VALUES {blanks}", values)


def save_after_move(table: Table) -> None:
    database, changed = connections[DEFAULT_DB_ALIAS], _columns(Table, *CHANGED_BY_A_MOVE)
    sql = f"UPDATE {changed.table} SET {' = %s, '.join(changed.names)} = %s WHERE id = %s"
    run(database, sql, [*changed.values_of(table, database), table.id])
