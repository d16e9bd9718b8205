"""Games that start from a group's deck of the week."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from accounts.models import Viewer
from games.decks.models import Card, Family
from games.decks.offers import Fit, size_of
from games.learning.models import DeckOfTheWeek
from games.learning.week.contents import Contents
from games.rules.entries import Json
from games.rules.families import FAMILY_COUNTS, FAMILY_SIZES
from games.socartes.setup.choices import (
    CLASSIC,
    EXPRESS,
    GAME_SIZES,
    LITTLE,
    LITTLE_FAMILY_SIZE,
    PICKED,
    asking_choices,
    setup_of,
)
from games.socartes.setup.draws import new_seed
from games.socartes.setup.forms import choices_for
from games.tables.game_app import Setup
from games.tables.game_app.group_deck import GroupDeck


def deck_of_the_week(viewer: Viewer, group_ids: Sequence[str]) -> "WeeksDeck | None":
    """The latest set, of those that still make a game."""
    decks = DeckOfTheWeek.objects.visible_to(viewer).filter(group__in=group_ids)
    return next((deck for deck in map(WeeksDeck, decks) if deck.makes_a_game), None)


class WeeksDeck(GroupDeck):
    def __init__(self, deck: DeckOfTheWeek) -> None:
        self.group, self.collection, self.asking = deck.group, deck.collection, deck.asking
        self.is_whole = not deck.family_keys
        contents = Contents.of(deck.collection, deck.family_keys)
        self.families, self.ready = contents.families, contents.ready
        self.makes_a_game = contents.makes_a_game

    def first_choices(self, query: Mapping[str, Any]) -> Json | None:
        if "collection" in query and query["collection"] != str(self.collection.pk):
            return None
        collection = {"collection": [self.collection.pk]}
        if LITTLE in query:
            return collection | {"size": LITTLE} if self._pictured() else None
        if self.is_whole:
            return choices_for(self.families) | asking_choices(self.asking)
        count = len(self.families)
        most = count if count <= FAMILY_COUNTS[-1] else GAME_SIZES[CLASSIC][1]
        families = self._drawn(most, self.ready)
        picked = {"size": PICKED, "families": [family.pk for family in families]}
        cards = {"family_size": _size_of_all(families)} if Fit.of(families).left_out else {}
        return collection | picked | cards | asking_choices(self.asking)

    def quick_setup(self, players: int) -> Setup:
        families = self._drawn(GAME_SIZES[EXPRESS][1], self.ready)
        choices = {"size": EXPRESS if self.is_whole else PICKED} | asking_choices(self.asking)
        return self._setup(families, _size_of_all(families), players, choices)

    def little_setup(self) -> Setup | None:
        """By name, since they could read neither a clue nor an answer."""
        if not (pictured := self._pictured()):
            return None
        families = self._drawn(GAME_SIZES[LITTLE][1], pictured)
        size = min(_size_of_all(families), LITTLE_FAMILY_SIZE)
        return self._setup(families, size, 2, {"size": LITTLE})

    def _pictured(self) -> list[Family]:
        """The families whose cards all have a picture, if the deck's do and they make a game."""
        bare = Card.objects.filter(family__in=self.ready, picture="", companion=False)
        unpictured = set(bare.values_list("family", flat=True))
        pictured = [family for family in self.ready if family.pk not in unpictured]
        enough = len(pictured) >= FAMILY_COUNTS[0] and set(self.families) <= set(pictured)
        return pictured if enough else []

    def _drawn(self, most: int, spares: Sequence[Family]) -> list[Family]:
        """Any of the deck's families, so that all come up. Spares make up the fewest of a game."""
        families = random.sample(self.families, min(most, len(self.families)))
        others = [family for family in random.sample(spares, len(spares)) if family not in families]
        size = _size_of_all(families)
        # Those after the deck's may not have been taught yet, and a small one would shrink all.
        earlier = self.ready[: self.ready.index(self.families[-1])]
        others.sort(key=lambda family: (-min(size_of(family), size), family not in earlier))
        families += others[: max(FAMILY_COUNTS[0] - len(families), 0)]
        return [family for family in self.ready if family in families]

    def _setup(self, families: Sequence[Family], size: int, players: int, choices: Json) -> Setup:
        cards = {"collection": [self.collection.pk], "family_size": size, "seed": new_seed()}
        return setup_of(families, size, players, choices | cards)


def _size_of_all(families: Sequence[Family]) -> int:
    return min(FAMILY_SIZES[-1], *map(size_of, families))
