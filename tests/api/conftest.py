import pytest

from tests.api.calls import Caller


@pytest.fixture
def ada(decks):
    return Caller("ada")


@pytest.fixture
def bob(decks):
    return Caller("bob")


@pytest.fixture
def eve(decks):
    return Caller("eve")
