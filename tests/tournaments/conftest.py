from random import Random

import pytest

from tests.accounts.groups.conftest import cm1, pupils  # noqa: F401
from tests.accounts.groups.people import registered


@pytest.fixture
def same_first_round(monkeypatch):
    """Its shuffle is seeded by the entries' ids, which depend on the tests that ran before."""
    monkeypatch.setattr("games.tournaments.formats.Random", lambda _seed: Random(0))


@pytest.fixture
def teacher(transactional_db, decks, same_first_round):
    """What happens on commit is part of what these tests are about."""
    return registered("Durand")
