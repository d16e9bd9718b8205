import pickle

import pytest
from django.test import Client

from accounts.models import User
from tests.decks.leading import leading


@pytest.fixture
def folders(settings, tmp_path):
    """Empty ones, so that a test can tell what was left behind."""
    settings.MEDIA_ROOT, settings.WORK_ROOT = tmp_path / "pictures", tmp_path / "work"
    return lambda: sorted(path for path in tmp_path.glob("[pw]*/**/*") if path.is_file())


@pytest.fixture
def reads(monkeypatch):
    """Reads deck files in the test's own process, which is much quicker, and names each reading."""
    names = []

    def run(function, *arguments, seconds, **progress):
        names.append(function.__name__)
        return pickle.loads(pickle.dumps(function(*arguments, **progress)))

    monkeypatch.setattr("games.decks.files.previews.run_in_child", run)
    return names


def logged_in(name):
    client = Client()
    client.person = User.objects.create_user(name, is_staff=True)
    client.force_login(client.person)
    return client


@pytest.fixture
def editor(db, folders, reads):
    return logged_in("editor")


@pytest.fixture
def rival(db, folders, reads):
    return logged_in("rival")


@pytest.fixture
def leader(db, folders, reads):
    return leading("Durand")
