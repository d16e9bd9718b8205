import pytest

from accounts.groups.pupils import create_pupils
from tests.accounts.groups.people import browser
from tests.decks.leading import leading


@pytest.fixture
def teacher(db):
    """A browser, with its `person` and their closed `group`."""
    return leading("Durand")


@pytest.fixture
def pupil(teacher):
    """A browser, with its `person`."""
    [person] = create_pupils(teacher.group, teacher.person, ["Léa"])
    client = browser(person)
    client.person = person
    return client
