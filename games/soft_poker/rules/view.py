"""The table as one seat knows it, added up from that seat's events and nothing else."""

from dataclasses import dataclass, field

from games.rules.entries import Card, Json, Seat
from games.soft_poker.rules.cards import PACK
from games.soft_poker.rules.moves import STARTING_CHIPS


@dataclass(slots=True)
class SeenRound:
    number: int = 0
    seats: tuple[Seat, ...] = ()  # in playing order
    table_size: int = 0
    final: Card | None = None
    chips: tuple[int, ...] = ()  # at the deal, by seat
    hands: dict[Seat, Card] = field(default_factory=dict)  # those that are known
    turned: list[Card] = field(default_factory=list)
    waiting: set[Seat] = field(default_factory=set)  # who has refused the card just turned
    taken: dict[Seat, Card] = field(default_factory=dict)
    stakes: dict[Seat, int] = field(default_factory=dict)
    showdown: Json | None = None

    @property
    def cards_to_come(self) -> int:
        return self.table_size - len(self.turned)

    @property
    def unseen(self) -> list[Card]:
        seen = {self.final, *self.hands.values(), *self.turned}
        return [card for card in PACK if card not in seen]


class View:
    def __init__(self, players: int) -> None:
        self.chips = (STARTING_CHIPS,) * players
        self.round = SeenRound()

    def see(self, event: Json) -> None:
        now = self.round
        match event["type"]:
            case "round":
                self.round = SeenRound(
                    event["number"],
                    tuple(event["seats"]),
                    event["table"],
                    event["final"],
                    self.chips,
                )
            case "dealt" if event["card"]:
                now.hands[event["seat"]] = event["card"]
            case "turned":
                now.turned.append(event["card"])
                now.waiting.clear()
            case "waited":
                now.waiting.add(event["seat"])
            case "took":
                now.taken[event["seat"]] = event["card"]
            case "staked":
                now.stakes[event["seat"]] = event["chips"]
            case "showdown":
                now.hands = {seat: event["hands"][seat] for seat in now.seats}
                now.final, now.showdown = event["final"], event
                self.chips = tuple(event["chips"])
