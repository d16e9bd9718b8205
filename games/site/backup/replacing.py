"""Putting a new database in the place of a site's, all at once or not at all."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError, connection, connections, transaction
from django.utils.translation import gettext as _

from games.site.backup.atomic_files import put_in_place
from games.site.backup.contents import holds_anything, site_tables
from games.site.locks import startup_lock

LEAVING_SECONDS = 2  # a connection that has just been closed lingers a moment
UNREADABLE = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)


def in_use() -> CommandError:
    return CommandError(
        _("This site is in use. Stop its servers, its workers and whatever has its database open.")
    )


@contextmanager
def new_database(scratch: Path, replace: bool) -> Iterator[None]:
    """In the block the database has no table. The old one is still there if the block fails."""
    on_postgresql = connection.vendor == "postgresql"
    with _new_postgresql(replace) if on_postgresql else _new_sqlite(scratch, replace):
        yield


@contextmanager
def loading_rows() -> Iterator[None]:
    """Rows may come in any order, and their foreign keys are checked together at the end."""
    if connection.vendor != "postgresql":
        with connection.constraint_checks_disabled(), transaction.atomic():
            yield
        connection.check_constraints()
        return
    # Deferred checks would pile up in the server's memory, one for each row.
    connection.check_constraints()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid)"
            " FROM pg_constraint WHERE contype = 'f' AND conrelid::regclass::text = ANY(%s)",
            [tables := site_tables()],
        )
        keys = cursor.fetchall()
        for table, name, _definition in keys:
            cursor.execute(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
        yield
        for table in tables:
            cursor.execute(f"ANALYZE {connection.ops.quote_name(table)}")
        for table, name, definition in keys:
            cursor.execute(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")


@contextmanager
def _new_postgresql(replace: bool) -> Iterator[None]:
    """One transaction, on the one connection that the database may have."""
    options = {k: v for k, v in connection.settings_dict["OPTIONS"].items() if k != "pool"}
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]
    with connected(OPTIONS=options):
        give_up = time.monotonic() + LEAVING_SECONDS
        while _others_are_connected():
            if time.monotonic() > give_up:
                raise in_use()
            time.sleep(0.05)
        with startup_lock(), transaction.atomic(), connection.cursor() as cursor:
            if not replace and holds_anything():
                raise _not_empty()
            if tables := site_tables():
                cursor.execute(f"DROP TABLE {', '.join(map(connection.ops.quote_name, tables))}")
            yield


def _others_are_connected() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND usename = session_user AND pid <> pg_backend_pid()"
        )
        return bool(cursor.fetchone())


@contextmanager
def _new_sqlite(scratch: Path, replace: bool) -> Iterator[None]:
    """Another file, which then takes the old one's name."""
    old, new = Path(connection.settings_dict["NAME"]).resolve(), scratch / "new.sqlite3"
    with startup_lock():
        try:
            occupied = not replace and holds_anything()
        except DatabaseError:
            occupied = True  # a damaged database may still be somebody's only copy
        if occupied:
            raise _not_empty()
        connection.close()
        _checkpoint(old)  # now too, so as to refuse before the work rather than after it
        new.touch(mode=0o600)
        with connected(NAME=new, OPTIONS={"init_command": "PRAGMA synchronous=OFF"}):
            yield
        _checkpoint(old)
        # A damaged database may have left a log, which would be played into the new file.
        for suffix in ("-wal", "-shm", "-journal"):
            old.with_name(old.name + suffix).unlink(missing_ok=True)
        put_in_place(new, old)


def _checkpoint(database: Path) -> None:
    """Folds its write-ahead log into it. The next connection starts another."""
    try:
        with closing(sqlite3.connect(database, timeout=LEAVING_SECONDS)) as old:
            old.execute("PRAGMA journal_mode=DELETE")  # refused while anyone else has it open
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise in_use() from None
        if error.sqlite_errorcode not in UNREADABLE:
            raise DatabaseError(error) from None


@contextmanager
def connected(**changes: Any) -> Iterator[None]:
    """As the default connection, which is the one that migrations use."""
    usual = connections["default"]
    usual.close()
    other = connections["default"] = type(usual)(usual.settings_dict | changes, usual.alias)
    try:
        yield
    finally:
        other.close()
        connections["default"] = usual


def _not_empty() -> CommandError:
    return CommandError(
        _("This site is not empty. To erase all that it holds and restore, add --replace.")
    )
