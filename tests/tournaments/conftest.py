import pytest

from tests.accounts.groups.conftest import cm1, pupils  # noqa: F401
from tests.accounts.groups.people import registered


@pytest.fixture
def teacher(transactional_db, decks):
    """What happens on commit is part of what these tests are about."""
    return registered("Durand")
