import pytest

from tests.stats.results import account


@pytest.fixture(autouse=True)
def no_rest(monkeypatch):
    monkeypatch.setattr("games.tables.throttling.sleep", lambda seconds: None)


@pytest.fixture
def ada(decks):
    return account("Ada")


@pytest.fixture
def bob(decks):
    return account("Bob")


@pytest.fixture
def cleo(decks):
    return account("Cléo")


@pytest.fixture
def visit(client):
    def get(viewer, url, **query):
        client.logout()
        if viewer:
            client.force_login(viewer)
        return client.get(url, query)

    return get
