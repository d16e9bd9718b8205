import pytest


@pytest.fixture(autouse=True)
def real_transactions(transactional_db):
    """What happens on commit is part of what these tests are about."""
