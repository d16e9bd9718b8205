"""The database, the channel layer and Celery: in one process, or on servers of their own."""

from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from config.folders import data_folder
from games.rules.errors import gettext_noop

env = environ.Env()


def _try_again_if_awaited(pool: Any) -> None:
    """A pool that has given up tries again for the next to ask, but not for those who wait."""
    if pool.get_stats()["requests_waiting"]:
        pool.check()


DATABASES: dict[str, dict[str, Any]]
if env.str("DATABASE_URL", default=""):
    DATABASES = {"default": env.db_url("DATABASE_URL")}
    if "postgresql" not in DATABASES["default"].get("ENGINE", ""):
        raise ImproperlyConfigured(gettext_noop("DATABASE_URL must start with postgres://"))
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise ImproperlyConfigured(
            gettext_noop('DATABASE_URL needs a driver: pip install "psycopg[binary,pool]"')
        )
    DATABASES["default"]["ENGINE"] = "config.databases.postgresql"
    # Under ASGI each request would open its own connection.
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {
        "min_size": 2,
        "max_size": 20,
        "timeout": 10,
        "reconnect_timeout": 2,  # or its waits would double, for minutes after an outage
        "reconnect_failed": _try_again_if_awaited,
    }
else:
    DATABASES = {
        "default": {
            "ENGINE": "config.databases.sqlite",
            "NAME": data_folder() / "tablee.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # SQLite ignores select_for_update: take the write lock at BEGIN instead.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    }

REDIS_URL = env.str("REDIS_URL", default="")
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {
                "hosts": [{"address": REDIS_URL, "socket_connect_timeout": 2}],
                # Publishing ignores the database's number, which may be all that parts two sites.
                "prefix": f"tablee{urlsplit(REDIS_URL).path}",
            },
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT = "config.workers.redis_broker:Transport"
    # A move does not wait for a broker that is down, and a worker waits for it for ever.
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "max_retries": 0,
        "socket_connect_timeout": 1,
        "socket_timeout": 3,
        "ack_emulation": False,  # with it, a worker that holds tasks dies when Redis does
    }
    CELERY_BROKER_CONNECTION_MAX_RETRIES = None
    CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
else:
    CELERY_BROKER_URL = "memory://localhost/"

CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "tables"
CELERY_TASK_QUEUES = {
    name: {"routing_key": name} for name in ("tables", "tournaments", "imports", "prints")
}
CELERY_TASK_ROUTES = {"games.tournaments.tasks.*": {"queue": "tournaments"}} | {
    f"{package}.tasks.*": {"queue": "imports"}
    for package in (
        "accounts.recovery",
        "games.decks",
        "games.learning",
        "games.stats",
        "games.site",
        "games.turn_mails",
    )
}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_TIMER_PRECISION = 0.1
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # deadlines are in the database: no file to keep
