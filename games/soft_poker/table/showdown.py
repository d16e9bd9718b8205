"""A round that has ended, as everyone may see it."""

from dataclasses import dataclass

from games.rules.entries import Seat
from games.soft_poker.rules.view import SeenRound
from games.soft_poker.table.faces import Face
from games.soft_poker.table.sums import Sum, signed


@dataclass(frozen=True, slots=True)
class ShownHand:
    seat: Seat
    sum: Sum
    stake: int
    gain: int
    chips: int  # afterwards

    @property
    def change(self) -> str:
        return signed(self.gain)


@dataclass(frozen=True, slots=True)
class Showdown:
    number: int
    final: Face
    hands: tuple[ShownHand, ...]  # in playing order
    winner: ShownHand
    eliminated: ShownHand

    @classmethod
    def of(cls, ended: SeenRound) -> "Showdown":
        event = ended.showdown
        assert event
        hands = {
            seat: ShownHand(
                seat,
                Sum(ended.hands[seat], ended.taken[seat], event["final"]),
                ended.stakes[seat],
                event["chips"][seat] - ended.chips[seat],
                event["chips"][seat],
            )
            for seat in ended.seats
        }
        winner, eliminated = hands[event["winner"]], hands[event["eliminated"]]
        return cls(ended.number, Face(event["final"]), tuple(hands.values()), winner, eliminated)

    def tied_with(self, hand: ShownHand) -> list[ShownHand]:
        return [
            other for other in self.hands if other != hand and other.sum.total == hand.sum.total
        ]
