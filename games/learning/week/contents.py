"""What a choice of families gives a group to do."""

from collections.abc import Collection as Keys
from dataclasses import dataclass
from functools import cached_property

from games.decks.models import Card, Collection, Family
from games.rules.families import FAMILY_COUNTS


@dataclass(frozen=True)
class Contents:
    families: list[Family]  # those chosen, less any that is now gone or a draft
    ready: list[Family]  # all of the collection's, which make up a game if the chosen are too few

    @classmethod
    def of(cls, collection: Collection, family_keys: Keys[str] = ()) -> "Contents":
        ready = list(collection.families.ready())
        chosen = [family for family in ready if family.key in family_keys or not family_keys]
        return cls(chosen, ready)

    @property
    def spares(self) -> int:
        return len(self.ready) - len(self.families)

    @property
    def makes_a_game(self) -> bool:
        return bool(self.families) and len(self.ready) >= FAMILY_COUNTS[0]

    @property
    def borrows(self) -> bool:
        return self.makes_a_game and len(self.families) < FAMILY_COUNTS[0]

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many of its cards have a clue, can be asked, and cannot."""
        cards = Card.objects.filter(family__in=self.families, companion=False)
        askable, clued = cards.askable().count(), cards.exclude(clue="").count()
        return {"clued": clued, "askable": askable, "bare": cards.count() - askable}
