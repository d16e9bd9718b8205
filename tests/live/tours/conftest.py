"""Tours take a real browser through every page, with long names, full tables and empty lists."""

import pytest

from tests.live.tours.inspector import GALLERY, Inspector


# French is the longer, and the markup is the same.
@pytest.fixture(params=["fr", "en"] if GALLERY else ["fr"])
def language(request):
    return request.param


@pytest.fixture
def inspector():
    """Whatever it finds fails the test at its end, so that one run lists it all."""
    inspector = Inspector()
    yield inspector
    if inspector.faults:
        pytest.fail("\n".join(inspector.faults), pytrace=False)
