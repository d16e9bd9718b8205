import pytest

from accounts.groups.actions import create_group
from accounts.groups.pupils import create_pupils
from tests.accounts.groups.people import registered


@pytest.fixture(autouse=True)
def real_transactions(transactional_db, decks):
    """What happens on commit is part of what these tests are about."""


@pytest.fixture
def teacher():
    return registered("Durand")


@pytest.fixture
def outsider():
    return registered("Victor")


@pytest.fixture
def cm1(teacher):
    return create_group(teacher, "CM1", closed=True)


@pytest.fixture
def pupils(cm1, teacher):
    return create_pupils(cm1, teacher, ["Inès", "Malo", "Noé", "Jade"])
