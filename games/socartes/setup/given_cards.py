"""A short game that holds given cards, such as those that a class misses most."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Viewer
from games.decks.models import Card, Collection, Family
from games.decks.offers import playable_families, size_of
from games.rules.families import FAMILY_COUNTS
from games.socartes.setup.choices import EXPRESS, GAME_SIZES, PICKED, asking_choices, setup_of
from games.tables.game_app import Setup

MOST_CARDS = 30  # as in an Express game
SIZES = (4, 5, 6, 3)  # the best first, for a game that is short and still gives everyone turns


class Plan(NamedTuple):
    size: int
    families: list[Family]
    keys: list[str]  # of the given cards that it holds


def setup_on_cards(viewer: Viewer, collection: Collection, keys: Sequence[str], quiz: str) -> Setup:
    """The same cards always give the same setup."""
    offered = playable_families(viewer).filter(collection=collection).in_bulk()
    if len(offered) < FAMILY_COUNTS[0]:
        message = _("A game takes at least 4 complete families, and “%(name)s” offers %(count)d.")
        raise ValidationError(message, params={"name": collection.name, "count": len(offered)})
    cards = Card.objects.filter(family__in=list(offered), companion=False)
    homes = dict(cards.values_list("key", "family"))
    wanted = {key: offered[homes[key]] for key in keys if key in homes}
    plans = (_plan(size, wanted, list(offered.values())) for size in SIZES)
    possible = [plan for plan in plans if len(plan.families) >= FAMILY_COUNTS[0]]
    plan = max(possible, key=lambda plan: (len(plan.keys), [key in plan.keys for key in wanted]))
    if not plan.keys:
        raise ValidationError(_("None of these cards is in a complete family any longer."))
    choices = {"size": PICKED, "collection": [collection.pk], "family_size": plan.size}
    choices |= {"wanted": plan.keys, **asking_choices(quiz)}
    return setup_of(plan.families, plan.size, FAMILY_COUNTS[0], choices)


def _plan(size: int, wanted: Mapping[str, Family], offered: Sequence[Family]) -> Plan:
    """Takes each card in turn if there is room for it, then other families if it has few."""
    fitting = [family for family in offered if size_of(family) >= size]
    keys, lent = [], Counter[Family]()
    for key, family in wanted.items():
        has_room = lent[family] < size if family in lent else len(lent) < MOST_CARDS // size
        if has_room and family in fitting:
            keys.append(key)
            lent[family] += 1
    spares = [family for family in fitting if family not in lent]
    taken = [*lent, *spares[: max(GAME_SIZES[EXPRESS][1] - len(lent), 0)]]
    # In the collection's order, which does not say which is missed most.
    return Plan(size, [family for family in fitting if family in taken], keys)
