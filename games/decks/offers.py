"""The families that someone may play with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.languages import base_language
from accounts.models import Viewer
from accounts.names import folded
from games.decks.actions.bundles import LANGUAGE_LESSONS
from games.decks.difficulty import Gauge
from games.decks.faces import faces_of
from games.decks.models import Card, Collection, Families, Family
from games.rules.families import FAMILY_COUNTS, FAMILY_SIZES

LITTLE_ONES_KEY = "little-"  # how the keys of their bundled collections begin

Groups = Mapping[Collection, Sequence[Family]]


def playable_families(viewer: Viewer, size: int = FAMILY_SIZES[0]) -> Families:
    """Those with `size` cards or more."""
    families = Family.objects.visible_to(viewer).complete().select_related("collection")
    return families.filter(size__gte=size)  # type: ignore[misc]


def size_of(family: Family) -> int:
    """For one of `playable_families`, which counts its cards."""
    return int(family.size)  # type: ignore[attr-defined]


def by_collection(families: Families) -> dict[Collection, list[Family]]:
    """Collections in the viewer's language come first, or else those in English, oldest first."""
    groups: dict[Collection, list[Family]] = {}
    for family in families:
        groups.setdefault(family.collection, []).append(family)
    own = base_language(get_language())
    order = sorted(
        groups, key=lambda c: (base_language(c.language) != own, c.language != "en", c.pk)
    )
    return {collection: groups[collection] for collection in order}


def for_little_ones(groups: Groups) -> list[Collection]:
    """In the order to try them: with pictures, in the viewer's language, and made for them."""
    bare = Card.objects.filter(family__collection__in=list(groups), picture="", companion=False)
    unpictured, own = (
        set(bare.order_by().values_list("family", flat=True).distinct()),
        _own_language(groups),
    )

    def faults(collection: Collection) -> tuple[bool, ...]:
        return (
            sum(family.pk not in unpictured for family in groups[collection]) < FAMILY_COUNTS[0],
            base_language(collection.language) != own,
            not collection.key.startswith(LITTLE_ONES_KEY),
        )

    return sorted(groups, key=faults)


def _own_language(groups: Groups) -> str:
    """The viewer's, or English if no collection is in it."""
    own = base_language(get_language())
    return own if any(base_language(c.language) == own for c in groups) else "en"


class Shelf(NamedTuple):
    collection: Collection
    families: Sequence[Family]

    @property
    def sizes(self) -> str:
        """How many cards its families have, such as "6" or "3 to 5"."""
        least, most = min(map(size_of, self.families)), max(map(size_of, self.families))
        span = _("%(least)d to %(most)d") % {"least": least, "most": most}
        return str(most) if least == most else span


class Shelves(NamedTuple):
    shown: list[Shelf]
    folded: list[Shelf]


def shelves_of(groups: Groups, viewer: Viewer) -> Shelves:
    """The viewer's own and their groups', then those in their language. The others are folded."""
    mine = set(Collection.objects.close_to(viewer).values_list("pk", flat=True))
    own, shown, others = _own_language(groups), list[Shelf](), list[Shelf]()
    for collection in sorted(groups, key=lambda c: (c.pk not in mine, folded(c.name), c.pk)):
        readable = base_language(collection.language) == own or collection.key in LANGUAGE_LESSONS
        near = readable or collection.pk in mine
        (shown if near else others).append(Shelf(collection, groups[collection]))
    return Shelves(shown, others) if shown else Shelves(others, [])


@dataclass(frozen=True, slots=True)
class Fit:
    """Families, parted by whether they have enough cards for a table's size."""

    size: int
    families: list[Family]
    left_out: list[Family]
    fewest: int  # that make a game

    @classmethod
    def of(
        cls,
        pool: Sequence[Family],
        size: int = 0,
        fewest: int = FAMILY_COUNTS[0],
        players: int = 0,
        most: int | None = None,
    ) -> "Fit":
        """With no `size`, the largest that leaves `fewest` families, and one a player if it can."""
        sizes = sorted(map(size_of, pool), reverse=True)
        wanted = players if fewest < players <= len(pool) else fewest
        largest = sizes[:wanted][-1] if sizes else FAMILY_SIZES[-1]
        size = min(size or largest, most or FAMILY_SIZES[-1])
        fitting = [family for family in pool if size_of(family) >= size]
        return cls(size, fitting, [family for family in pool if size_of(family) < size], fewest)

    @property
    def makes_a_game(self) -> bool:
        return len(self.families) >= self.fewest

    @property
    def gauge(self) -> Gauge:
        """With more families than a game takes, it only counts them."""
        count = len(self.families)
        return (
            Gauge(count, [], 0) if count > FAMILY_COUNTS[-1] else Gauge.of(faces_of(self.families))
        )
