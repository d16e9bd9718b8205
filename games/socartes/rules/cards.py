"""Card ids, and the options that make a pack of them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.rules.entries import Card, quoted, read_cards, read_number
from games.rules.errors import RuleError, gettext_noop
from games.rules.families import DEFAULT_FAMILY_SIZE, FAMILY_COUNTS, FAMILY_SIZES, JOKER_COUNTS

Family = str

FAMILIES = "ABCDEFGHIJ"

# Every id that some game uses. `Options.cards_of` gives those of one game.
CARDS_OF = {
    family: tuple(f"{family}{rank}" for rank in range(1, FAMILY_SIZES[-1] + 1))
    for family in FAMILIES
}
FAMILY_CARDS = frozenset(card for cards in CARDS_OF.values() for card in cards)

_COMPANION = re.compile(r"[A-J]\+[1-9][0-9]*")


def family_of(card: Card) -> Family:
    """The family of a family card or of a companion."""
    return card[0]


def family_number(card: Card) -> int:
    """From 0, for a family card or a companion."""
    return FAMILIES.index(family_of(card))


def card_number(card: Card) -> int:
    """From 0, within its family."""
    return int(card[1]) - 1


def is_joker(card: Card) -> bool:
    return card.startswith("*")


def is_companion(card: Card) -> bool:
    return card[1:2] == "+"


@dataclass(frozen=True, slots=True)
class Options:
    families: int
    jokers: int = 0
    companions: tuple[Card, ...] = ()
    family_size: int = DEFAULT_FAMILY_SIZE  # also how many cards each player is dealt

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> "Options":
        options = cls(
            read_number(data, "families"),
            read_number(data, "jokers", default=0),
            read_cards(data, "companions") if "companions" in data else (),
            read_number(data, "family_size", default=DEFAULT_FAMILY_SIZE),
        )
        if options.families not in FAMILY_COUNTS:
            raise RuleError(
                gettext_noop("A game has 4 to 10 families, not %(count)d."), count=options.families
            )
        if options.family_size not in FAMILY_SIZES:
            raise RuleError(
                gettext_noop("A family has 3 to 6 cards, not %(count)d."), count=options.family_size
            )
        if options.jokers not in JOKER_COUNTS:
            raise RuleError(
                gettext_noop("A game has 0 to 6 jokers, not %(count)d."), count=options.jokers
            )
        for card in options.companions:
            if not _COMPANION.fullmatch(card) or family_of(card) not in options.in_play:
                raise RuleError(
                    gettext_noop("%(name)s is not the companion of a family in play."),
                    name=quoted(card),
                )
        if len(set(options.companions)) < len(options.companions):
            raise RuleError(gettext_noop("A companion is listed twice."))
        return options

    @property
    def in_play(self) -> str:
        return FAMILIES[: self.families]

    def cards_of(self, family: Family) -> tuple[Card, ...]:
        return CARDS_OF[family][: self.family_size]

    def has_family_card(self, card: Card) -> bool:
        return (
            card in FAMILY_CARDS
            and family_of(card) in self.in_play
            and card_number(card) < self.family_size
        )

    @property
    def pack(self) -> tuple[Card, ...]:
        return (
            *(card for family in self.in_play for card in self.cards_of(family)),
            *self.companions,
            *(f"*{number}" for number in range(1, self.jokers + 1)),
        )
