"""A site on PostgreSQL and Redis, whose workers and schedules are processes of their own."""

import sys

import psycopg
from psycopg.types.json import set_json_loads

from tests.live.site import Site

CELERY = [sys.executable, "-m", "celery", "-q", "-A", "config"]


class SiteOnServers(Site):
    def __init__(self, folder, database_url, redis_url):
        super().__init__(folder, DATABASE_URL=database_url, REDIS_URL=redis_url)
        self.database = psycopg.connect(database_url, autocommit=True)
        set_json_loads(bytes, self.database)  # undecoded, as SQLite gives it

    def sql(self, statement, *values):
        cursor = self.database.execute(statement.replace("?", "%s"), values)
        return cursor.fetchall() if cursor.description else []
