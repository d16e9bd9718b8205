"""One round of Soft poker, from its deal to its last stake."""

from dataclasses import dataclass, replace

from games.rules.entries import Card, Seat
from games.rules.game import Event

FIRST_TABLE_SIZE = 5


@dataclass(frozen=True, slots=True)
class Round:
    """`hands`, `taken` and `stakes` are in playing order, as `seats` is."""

    seats: tuple[Seat, ...]
    table: tuple[Card, ...]
    final: Card
    hands: tuple[Card, ...]
    taken: tuple[Card | None, ...]
    stakes: tuple[int, ...] = ()
    turned: int = 0
    undecided: tuple[Seat, ...] = ()  # who has yet to take or refuse the card just turned

    @classmethod
    def deal(cls, number: int, seats: tuple[Seat, ...], cards: tuple[Card, ...]) -> "Round":
        size = FIRST_TABLE_SIZE + 1 - number
        hands = cards[size + 1 : size + 1 + len(seats)]
        return cls(seats, cards[:size], cards[size], hands, (None,) * len(seats))

    @property
    def to_move(self) -> Seat | None:
        if self.undecided:
            return self.undecided[0]
        return self.seats[len(self.stakes)] if len(self.stakes) < len(self.seats) else None

    def decide(self, take: bool, forced: bool = False) -> tuple["Round", list[Event]]:
        seat, card = self.undecided[0], self.table[self.turned - 1]
        taken = list(self.taken)
        if take:
            taken[self.seats.index(seat)] = card
            event = Event({"type": "took", "seat": seat, "card": card, "forced": forced})
        else:
            event = Event({"type": "waited", "seat": seat})
        after, events = replace(self, taken=tuple(taken), undecided=self.undecided[1:]).go_on()
        return after, [event, *events]

    def go_on(self) -> tuple["Round", list[Event]]:
        """Does what takes no move: turning the next card, and taking the last one by force."""
        after, events = self, []
        if not self.undecided and None in self.taken:
            unpaired = (seat for seat, card in zip(self.seats, self.taken, strict=True) if not card)
            after = replace(self, turned=self.turned + 1, undecided=tuple(unpaired))
            events.append(Event({"type": "turned", "card": self.table[self.turned]}))
        if after.undecided and after.turned == len(self.table):
            after, forced = after.decide(take=True, forced=True)
            events += forced
        return after, events

    def stake(self, chips: int) -> tuple["Round", list[Event]]:
        event = Event({"type": "staked", "seat": self.to_move, "chips": chips})
        return replace(self, stakes=(*self.stakes, chips)), [event]
