"""The families that someone may play with."""

from collections.abc import Sequence

from django.utils.translation import get_language

from accounts.languages import base_language
from accounts.models import Viewer
from games.decks.difficulty import Gauge
from games.decks.faces import faces_of
from games.decks.models import Collection, Families, Family
from games.rules.families import FAMILY_COUNTS


def playable_families(viewer: Viewer) -> Families:
    return Family.objects.visible_to(viewer).complete().select_related("collection")


def by_collection(families: Families) -> dict[Collection, list[Family]]:
    """Collections in the viewer's language come first, or else those in English."""
    groups: dict[Collection, list[Family]] = {}
    for family in families:
        groups.setdefault(family.collection, []).append(family)
    own = base_language(get_language())
    order = sorted(
        groups, key=lambda c: (base_language(c.language) != own, c.language != "en", c.pk)
    )
    return {collection: groups[collection] for collection in order}


def gauge_of(ticked: Sequence[Family]) -> Gauge:
    """With more families than a game takes, it only counts them."""
    too_many = len(ticked) > FAMILY_COUNTS[-1]
    return Gauge(len(ticked), [], 0) if too_many else Gauge.of(faces_of(ticked))
