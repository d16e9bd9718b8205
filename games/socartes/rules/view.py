"""The table as one seat knows it, added up from that seat's events and nothing else."""

from games.rules.entries import Card, Json, Seat
from games.socartes.rules.cards import CARDS_OF, Family, Options


class View:
    def __init__(self, seat: Seat | None, players: int, options: Options) -> None:
        self.seat = seat
        self.options = options
        self.hand: set[Card] = set()
        self.hand_sizes = [0] * players
        self.stock_size = len(options.pack)
        self.laid: list[tuple[Seat, Family]] = []

    def see(self, event: Json) -> None:
        seat = event["seat"]
        match event["type"]:
            case "dealt":
                for card in event["cards"] or [None] * self.options.family_size:
                    self._draw(seat, card)
            case "drew":
                self._draw(seat, event["card"])
            case "joker" | "companion":
                self._lose(seat, event["card"])
            case "laid":
                self.laid.append((seat, event["family"]))
                self.hand_sizes[seat] -= self.options.family_size
                self.hand.difference_update(CARDS_OF[event["family"]])
        if passage := card_passage(event):
            self._lose(passage[0], event["card"])
            self._gain(passage[1], event["card"])

    def _draw(self, seat: Seat, card: Card | None) -> None:
        self.stock_size -= 1
        self._gain(seat, card)

    def _gain(self, seat: Seat, card: Card | None) -> None:
        self.hand_sizes[seat] += 1
        if seat == self.seat and card:
            self.hand.add(card)

    def _lose(self, seat: Seat, card: Card | None) -> None:
        self.hand_sizes[seat] -= 1
        if seat == self.seat and card:
            self.hand.remove(card)


def card_passage(event: Json) -> tuple[Seat, Seat] | None:
    """From whom to whom, if the event moves a card between two hands."""
    if event["type"] == "stole" or (event["type"] == "asked" and event["hit"]):
        return event["target"], event["seat"]
    if event["type"] == "gave":
        return event["seat"], event["target"]
    return None
