"""One table out of the database or into it, a few rows at a time."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, Any

from django.db import connection
from django.db.models import JSONField, Model, TextField
from django.db.models.functions import Cast

from games.site.backup.archive import TableEntry, rows_member, unless_damaged
from games.site.backup.schema import columns_of
from games.site.backup.values import as_text, reader_of

ROWS_AT_ONCE = 1000


def write_rows(model: type[Model], out: IO[bytes]) -> TableEntry:
    columns, count = columns_of(model), 0
    wanted = (
        Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
        for field in columns.values()
    )
    rows = model._base_manager.order_by().values_list(*wanted).iterator(ROWS_AT_ONCE)
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=as_text).encode
    try:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            out.write("".join(f"{encode(row)}\n" for row in batch).encode())
            count += len(batch)
    finally:
        rows.close()  # type: ignore[attr-defined]  # while its transaction lasts
    return TableEntry(list(columns), count, _last_id(model))


def insert_rows(
    model: type[Model], entry: TableEntry, rows: Iterable[list[Any]], altered: Counter[str]
) -> None:
    """By SQL, so that no default, signal or `save` has a say."""
    quote = connection.ops.quote_name
    table, names = quote(model._meta.db_table), ", ".join(map(quote, entry.columns))
    ready = _prepared(model, entry, rows, altered)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.execute(f"DELETE FROM {table}")  # what a migration may have put there
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} ({names}) FROM STDIN") as copy:
                for row in ready:
                    copy.write_row(row)
        else:
            blanks = ", ".join(["%s"] * len(entry.columns))
            while batch := list(islice(ready, ROWS_AT_ONCE)):
                cursor.executemany(f"INSERT INTO {table} ({names}) VALUES ({blanks})", batch)
    _set_last_id(model, entry.last_id)


def _prepared(
    model: type[Model], entry: TableEntry, rows: Iterable[list[Any]], altered: Counter[str]
) -> Iterator[list[Any]]:
    fields = columns_of(model)
    readers = [
        (place, reader)
        for place, column in enumerate(entry.columns)
        if (reader := reader_of(fields[column], altered))
    ]
    with unless_damaged(rows_member(model._meta.db_table)):
        for row in rows:
            for place, reader in readers:
                if row[place] is not None:
                    row[place] = reader(row[place])
            yield row


def _last_id(model: type[Model]) -> int:
    if not (field := model._meta.auto_field):
        return 0
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            last = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(last, [table, field.column])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        return cursor.fetchone()[0] or 0


def _set_last_id(model: type[Model], last_id: int) -> None:
    if not (field := model._meta.auto_field):
        return
    table = model._meta.db_table
    highest = model._base_manager.order_by("-pk").values_list("pk", flat=True).first()
    if not (last_id := max(last_id, highest or 0)):
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            last = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(last, [table, field.column, last_id])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last_id])
