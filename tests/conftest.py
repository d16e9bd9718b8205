import gc
import os

import pytest
from django.db import connection
from django.test import TransactionTestCase
from django.utils import translation
from hypothesis import settings

from accounts.actions import admit_guest
from accounts.limits.counters import forget_counts
from tests.bundled import put_in_bundled_collections, put_in_school_collections
from tests.databases import (
    empty_tables,
    is_about_the_database,
    on_postgresql,
    private_postgres,
    uses_djangos_database,
)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The fixtures that start one.
SERVERS = {"chromium", "database_url", "redis", "redis_url"}


def pytest_itemcollected(item):
    if item.nodeid.startswith("tests/live/") or SERVERS & {*item.fixturenames}:
        item.add_marker("live")
    elif uses_djangos_database(item) and is_about_the_database(item.path):
        item.add_marker("postgresql")


def pytest_collection_modifyitems(config, items):
    if on_postgresql():  # the others would only do again what they do beside SQLite
        config.hook.pytest_deselected(items=[i for i in items if not uses_djangos_database(i)])
        items[:] = filter(uses_djangos_database, items)
    # The long files go first, so that every core ends at about the same time.
    items.sort(key=lambda item: not item.get_closest_marker("live"))


def pytest_collection_finish():
    gc.freeze()  # what is loaded by now stays, so the garbage collector need not walk it
    gc.set_threshold(20_000)  # the ORM makes many objects, nearly all gone before then


def pytest_sessionfinish(session):
    """CI installs all that tests need, so there a skip is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("TABLEE_NO_SKIPS") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each process has a data folder of its own, and a server of its own for PostgreSQL."""
    if on_postgresql():
        with private_postgres() as server:
            connection.settings_dict.update(HOST="127.0.0.1", PORT=server.port)
            yield
    else:
        yield


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", empty_tables)
        yield


@pytest.fixture(autouse=True)
def english():
    with translation.override("en"):
        yield


@pytest.fixture(autouse=True)
def tokens_spell_nothing(monkeypatch):
    """Tests look for short names and card ids in whole pages, where a random token may hold one."""
    monkeypatch.setattr("django.middleware.csrf.CSRF_ALLOWED_CHARS", "xz")


@pytest.fixture(autouse=True)
def limits_start_afresh():
    forget_counts()


@pytest.fixture(autouse=True)
def readings_are_never_reused(monkeypatch):
    """A test changes the database and looks again within the second that one lasts."""
    monkeypatch.setattr("games.tables.live.overviews.FRESH_SECONDS", 0)


@pytest.fixture
def decks(db):
    put_in_bundled_collections()


@pytest.fixture
def shelf(decks):
    put_in_school_collections()


@pytest.fixture
def lea(decks):
    return admit_guest("Léa", "🐼")


@pytest.fixture
def sam(decks):
    return admit_guest("Sam", "🐨")


@pytest.fixture
def stranger(decks):
    return admit_guest("Zoé", "🐸")
