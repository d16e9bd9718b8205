"""Tours take a real browser through every page, with long names, full tables and empty lists."""

import pytest

from tests.live.tours.inspector import GALLERY, GALLERY_LOOKS, LOOKS, Inspector


# French is the longer, and the markup is the same.
@pytest.fixture(params=["fr", "en"] if GALLERY else ["fr"])
def language(request):
    return request.param


@pytest.fixture
def site(new_site):
    """A tour starts with empty lists."""
    return new_site()


# CI takes each tour on a phone, where pages break first.
ONE_LOOK = [
    pytest.param(LOOKS[:1], id="light-phone"),
    pytest.param(LOOKS[1:], id="dark-laptop", marks=pytest.mark.release),
]


@pytest.fixture(params=[pytest.param(GALLERY_LOOKS, id="gallery")] if GALLERY else ONE_LOOK)
def inspector(request):
    """Whatever it finds fails the test at its end, so that one run lists it all."""
    inspector = Inspector(request.param)
    yield inspector
    if inspector.faults:
        pytest.fail("\n".join(inspector.faults), pytrace=False)
