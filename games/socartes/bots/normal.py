"""The level that reasons, but forgets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from games.bots.bot import Bot
from games.rules.entries import Card, Json, Move, Seat
from games.socartes.rules import Ask, Companion, Joker, Options, View
from games.socartes.rules.cards import CARDS_OF, FAMILY_CARDS, Family, family_of
from games.socartes.rules.view import card_passage


@dataclass(slots=True)
class Note:
    """What a bot remembers of one card."""

    holder: Seat | None = None
    lacking: set[Seat] = field(default_factory=set)
    asking: set[Seat] = field(default_factory=set)  # with a card of its family that nobody saw


class NormalBot(Bot):
    """Asks for the likeliest card, but keeps only the last few cards spoken of in mind."""

    MEMORY = 8  # cards
    LATE_MEMORY = 12  # with no stock, when only memory can end the game
    FOCUS = 6  # the higher, the more it keeps to its best guess
    SURE = 1  # the worth from which a move is played without weighing others

    def __init__(
        self, seat: Seat, players: int, options: Mapping[str, Any], source: Random
    ) -> None:
        super().__init__(seat, players, options, source)
        self.view = View(seat, players, Options.read(options))
        self.family_size = self.view.options.family_size
        self.notes: dict[Card, Note] = {}  # oldest first

    def see(self, event: Json) -> None:
        self.view.see(event)
        seat, card = event["seat"], event.get("card")
        if event["type"] == "laid":
            for card in CARDS_OF[event["family"]]:
                self.notes.pop(card, None)
        elif card in FAMILY_CARDS:
            self._note(card, event)
        elif event["type"] in ("drew", "stole", "gave") and card is None:
            # The unseen card may be any that its new holder lacked.
            _, gainer = card_passage(event) or (None, seat)
            for note in self.notes.values():
                note.lacking.discard(gainer)

    def _note(self, card: Card, event: Json) -> None:
        family, passage = self._notes_on(family_of(card)), card_passage(event)
        note = self.notes.pop(card, None) or Note()
        if passage and note.holder != passage[0]:
            for other in family:
                other.asking.discard(passage[0])  # that may be the card that it asked with
        if event["type"] == "asked":
            if all(other.holder != event["seat"] for other in family):
                note.asking.add(event["seat"])
            note.lacking |= {event["seat"], event["target"]}
            if note.holder in note.lacking:
                note.holder = None
        if passage:
            note.holder = passage[1]
        elif event["type"] == "drew":
            note.holder = event["seat"]
        self.notes[card] = note
        if len(self.notes) > (self.MEMORY if self.view.stock_size else self.LATE_MEMORY):
            del self.notes[min(self.notes, key=self._interest)]

    def _notes_on(self, family: Family) -> list[Note]:
        return [self.notes[card] for card in CARDS_OF[family] if card in self.notes]

    def _interest(self, card: Card) -> tuple[bool, bool]:
        """Families that it does not collect are forgotten first, then cards in its own hand."""
        return self._held(family_of(card)) > 0, card not in self.view.hand

    def choose(self, legal: Sequence[Move]) -> Move:
        worths = [self._worth(move) for move in legal]
        if max(worths) >= self.SURE:
            return legal[worths.index(max(worths))]
        # Always taking the best guess would send forgetful bots round in circles.
        return self.source.choices(legal, [worth**self.FOCUS + 1e-30 for worth in worths])[0]

    def _worth(self, move: Move) -> float:
        match move:
            case Ask(target, card):
                chance, held = self._chance(target, card), self._held(family_of(card))
                return 1 + held if chance == 1 else chance * (1 + held) / (1 + self.family_size)
            case Joker(target=target):
                # It costs no turn, so it goes before any doubtful request.
                collected = filter(self._held, self.view.options.in_play)
                wanted = [card for family in collected for card in self._cards_of(family)]
                hoped = sum(self._chance(target, card) for card in wanted)
                return self.SURE + hoped / self.view.hand_sizes[target]
            case Companion(card, target):
                none = 1.0
                for other in self._cards_of(family_of(card)):
                    none *= 1 - self._chance(target, other)
                return 0.5 * (1 - none)
        return 0

    def _cards_of(self, family: Family) -> tuple[Card, ...]:
        return self.view.options.cards_of(family)

    def _held(self, family: Family) -> int:
        return len(self.view.hand.intersection(CARDS_OF[family]))

    def _chance(self, target: Seat, card: Card) -> float:
        """Roughly how likely `target` is to hold `card`."""
        if card in self.view.hand:
            return 0
        note = self.notes.get(card) or Note()
        if note.holder not in (None, self.seat):
            return note.holder == target
        holders = [other.holder for other in self.notes.values()]
        weights = [
            max((size - holders.count(seat)) * (0.01 if seat in note.lacking else 1), 1e-6)
            * (seat != self.seat)
            for seat, size in enumerate(self.view.hand_sizes)
        ]
        chance = weights[target] / (sum(weights) + self.view.stock_size)
        family = self._notes_on(family_of(card))
        if target in note.lacking or not any(target in other.asking for other in family):
            return chance
        # It asked with one of the family's cards that are not accounted for.
        placed = sum(other.holder not in (None, self.seat) for other in family)
        unplaced = self.family_size - self._held(family_of(card)) - placed
        return min(0.95, chance + (1 - chance) / unplaced)
