import pytest

from tests.live.site import Site


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """One server for all of the API's tests. It must log no warning or error."""
    site = Site(tmp_path_factory.mktemp("api"))
    with site.migrated().serving():
        yield site
