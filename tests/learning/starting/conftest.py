import pytest

from accounts.groups.actions import create_group
from accounts.groups.pupils import create_pupils
from tests.accounts.groups.people import registered


@pytest.fixture
def teacher():
    return registered("Durand")


@pytest.fixture
def cm1(teacher):
    return create_group(teacher, "CM1", closed=True)


@pytest.fixture
def ines(cm1, teacher):
    return create_pupils(cm1, teacher, ["Inès"])[0]
