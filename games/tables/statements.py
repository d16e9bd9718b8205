"""The four statements of a move.

The ORM takes several times longer to build each of them than the database takes to run it.
"""

from collections.abc import Sequence
from functools import cache

from django.db import DEFAULT_DB_ALIAS, connections

from accounts.models import User
from games.tables.columns import Columns, fetch, run
from games.tables.models import Move, Seat, Table

CHANGED_BY_A_MOVE = ("version", "revision", "to_move", "deadline", "turn_began", "changed_at")

_columns = cache(Columns)


def lock_table(table_id: str) -> Table:
    """With its seats, read once it is locked. Their people's names are read when asked for."""
    database = connections[DEFAULT_DB_ALIAS]
    tables, seats, people = _columns(Table), _columns(Seat), _columns(User, "id", "is_active")
    lock = " FOR UPDATE" if database.features.has_select_for_update else ""
    sql = f"SELECT {tables.listed} FROM {tables.table} WHERE id = %s{lock}"
    if not (found := fetch(database, sql, table_id)):
        raise Table.DoesNotExist
    table: Table = tables.read(found[0], database)
    sql = (
        f"SELECT {seats.listed}, {people.listed} FROM {seats.table} LEFT JOIN {people.table} "
        f"ON {people.table}.id = user_id WHERE table_id = %s ORDER BY number"
    )
    table.seating = []
    for values in fetch(database, sql, table_id):
        seat = seats.read(values, database)
        person = people.read(values[len(seats.fields) :], database) if seat.user_id else None
        seat._state.fields_cache = {"table": table, "user": person}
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
