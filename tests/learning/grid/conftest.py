import pytest

from accounts.groups.actions import create_group
from accounts.groups.pupils import create_pupils
from tests.accounts.groups.people import registered
from tests.learning.grid.classroom import times_tables


@pytest.fixture
def teacher(db):
    return registered("Durand")


@pytest.fixture
def cm1(teacher):
    return create_group(teacher, "CM1", closed=True)


@pytest.fixture
def pupils(cm1, teacher):
    return create_pupils(cm1, teacher, ["Inès", "Jade", "Malo", "Noé"])


@pytest.fixture
def tables(cm1, teacher):
    collection = times_tables(owner=teacher)
    collection.groups.add(cm1)
    return collection
