import pytest

from tests.api.calls import Caller
from tests.live.site import Site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """One server for a file's tests. It must log no warning or error."""
    site = Site(tmp_path_factory.mktemp("api"))
    with site.migrated().serving():
        yield site


@pytest.fixture
def ada(decks):
    return Caller("ada")


@pytest.fixture
def bob(decks):
    return Caller("bob")


@pytest.fixture
def eve(decks):
    return Caller("eve")
