import gc
import os

import pytest
from django.db.models.signals import post_migrate
from django.utils import translation
from hypothesis import settings

from accounts.actions import admit_guest
from tests.bundled import put_in_bundled_collections

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The long files go first, so that every core ends at about the same time."""
    items.sort(key=lambda item: "live" not in item.path.parent.name + item.path.name)


def pytest_collection_finish():
    gc.freeze()  # what is loaded by now stays, so the garbage collector need not walk it


def pytest_sessionfinish(session):
    """CI installs all that tests need, so there a skip is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("TABLEE_NO_SKIPS") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """Nothing here uses Django's permission rows, and every flush would write them again."""
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


@pytest.fixture(autouse=True)
def english():
    with translation.override("en"):
        yield


@pytest.fixture(autouse=True)
def tokens_spell_nothing(monkeypatch):
    """Tests look for short names and card ids in whole pages, where a random token may hold one."""
    monkeypatch.setattr("django.middleware.csrf.CSRF_ALLOWED_CHARS", "xz")


@pytest.fixture
def decks(db):
    put_in_bundled_collections()


@pytest.fixture
def lea(decks):
    return admit_guest("Léa", "🐼")


@pytest.fixture
def sam(decks):
    return admit_guest("Sam", "🐨")


@pytest.fixture
def stranger(decks):
    return admit_guest("Zoé", "🐸")
