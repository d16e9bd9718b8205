"""A pool that hands out no connection to a server that has since been restarted.

Each would fail one request or one sweep, however long afterwards. Django's own health check costs
a round trip for every move, and sleeps longer after each dead connection. Django does not document
`pool`, and is bounded to one feature release; tests/live/cluster/ restarts a server under it.
"""

from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        while True:
            connection = super().get_new_connection(conn_params)
            pool = self.pool  # type: ignore[attr-defined]
            if not pool or not _has_hung_up(connection):
                return connection
            connection.close()
            pool.putconn(connection)  # which opens another in its place


def _has_hung_up(connection: psycopg.Connection[Any]) -> bool:
    """Reads only what has already come: a server's farewell if any, and then the end."""
    try:
        connection.pgconn.consume_input()
        connection.pgconn.consume_input()
    except psycopg.OperationalError:
        return True
    return False
