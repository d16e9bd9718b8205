"""Servers that start together on one PostgreSQL prepare it one after the other."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.db import connection

LOCK = int.from_bytes(b"tablee")


@contextmanager
def own_turn() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield  # the data folder's lock has seen to it
        return
    import psycopg

    connection.ensure_connection()  # which waits for a database that is starting too
    # Outside the pool, so that the lock ends with the block or with the process.
    with connection.wrap_database_errors:
        holder = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    with closing(holder):
        with connection.wrap_database_errors:
            holder.execute("SET statement_timeout = 0; SET lock_timeout = 0")
            holder.execute("SELECT pg_advisory_lock(%s)", [LOCK])
        yield
