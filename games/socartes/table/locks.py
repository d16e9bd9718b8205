"""What a seat's events say of its locked cards, at a table by answer."""

from collections.abc import Sequence

from games.decks.faces import CardFace
from games.learning.table.locks import Locks
from games.rules.entries import Card, Entry, Json, Seat
from games.socartes.rules import Ask, Options, View
from games.socartes.rules.cards import CARDS_OF, FAMILIES, FAMILY_CARDS, family_of
from games.tables.game_app import Setup

# Each entry of the log after the shuffle begins with one of these, and has no other.
_MOVES = ("asked", "joker", "companion", "passed")
_REPLIES = ("stole", "gave")


class SoCartesLocks(Locks):
    def __init__(self, setup: Setup, players: int, seat: Seat) -> None:
        cards = {
            card: (family, face)
            for letter, family in zip(FAMILIES, setup.families, strict=False)
            for card, face in zip(CARDS_OF[letter], family.cards, strict=False)
        }
        super().__init__(seat, cards)
        self._view = View(seat, players, Options.read(setup.options))
        self._version = 1  # once shuffled
        self._turn_began: int | None = None  # a version, from the seat's first move of a turn
        self._before_miss: tuple[int, int] | None = None
        self._giving = False

    def see(self, events: Sequence[Json]) -> None:
        for event in events:
            kind, size = event["type"], len(self._view.hand)
            self._view.see(event)
            if len(self._view.hand) > size:
                self.revealed |= self._view.hand
                self.ever_missing.update(self.missing())
            if kind == "asked":
                self.revealed.add(event["card"])
            elif kind == "laid":
                self.revealed.update(CARDS_OF[event["family"]])
            if event["seat"] == self.seat:
                self._follow_turn(event)
            self._version += kind in _MOVES or kind in _REPLIES
            self._giving = kind == "companion" and event["hit"]

    def _follow_turn(self, event: Json) -> None:
        """A miss ends the turn, unless its draw then turns out lucky or completes a family.

        A seat that is skipped has no event, but it never holds a family card again.
        """
        kind = event["type"]
        if kind in _MOVES:
            began, self._before_miss = self._turn_began or self._version, None
            self._turn_began = began
            if kind == "passed" or event.get("hit") is False:
                self._before_miss = self.last_turn, began
                self.last_turn, self._turn_began = began, None
        elif self._before_miss and (kind == "laid" or event.get("lucky")):
            self.last_turn, self._turn_began = self._before_miss

    def missing(self) -> list[Card]:
        hand, cards_of = self._view.hand, self._view.options.cards_of
        families = sorted(set(map(family_of, hand & FAMILY_CARDS)))
        return [card for family in families for card in cards_of(family) if card not in hand]

    def held(self) -> list[CardFace]:
        return [self.cards[card][1] for card in self._view.hand & FAMILY_CARDS]

    def is_turn(self, to_move: Seat | None) -> bool:
        return to_move == self.seat and not self._giving

    def allows(self, move: Entry) -> bool:
        return not isinstance(move, Ask) or self.is_open(move.card)
