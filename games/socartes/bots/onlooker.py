"""What everybody at the table knows, and what the way each one plays suggests."""

from games.rules.entries import Json, Seat
from games.socartes.bots.masks import BIT, union
from games.socartes.bots.tracker import Tracker
from games.socartes.rules.cards import FAMILIES, Options, family_number

LONG_AGO = 99


class Onlooker:
    def __init__(self, players: int, options: Options) -> None:
        self.tracker = Tracker(players, options)
        self.layers: list[Seat | None] = [None] * options.families
        self.first_to_lay: list[Seat] = []
        self.idle_moves = 0
        self.draws = [0] * players
        # Each seat's count of draws when it last left a family's known cards where they were.
        # Most players take what they can, so it probably had no card of that family then.
        self.left_at = [[-LONG_AGO] * options.families for _ in range(players)]
        self.last_asked = [-1] * players
        self.taken = [0] * players  # known cards that it took
        self.spared = [0] * players  # times when it left some that it could certainly have taken

    def see(self, event: Json) -> None:
        """Takes any seat's copy of an event, and ignores its secret."""
        kind, seat = event["type"], event["seat"]
        if kind == "asked":
            self._asked(seat, event)
        elif kind == "drew":
            self.draws[seat] += 1
            self.idle_moves = 0
            event = event if event["lucky"] else event | {"card": None}
        elif kind == "laid":
            self.layers[FAMILIES.index(event["family"])] = seat
            self.first_to_lay += [] if seat in self.first_to_lay else [seat]
            self.idle_moves = 0
        elif kind == "dealt":
            event = event | {"cards": None}
        elif kind in ("stole", "gave"):
            event = event | {"card": None}
            taker = seat if kind == "stole" else event["target"]
            self.left_at[taker] = [-LONG_AGO] * len(self.layers)
        self.tracker.see(event)

    def _asked(self, seat: Seat, event: Json) -> None:
        self.idle_moves += 1
        self.last_asked[seat] = asked = family_number(event["card"])
        on_offer = union(self.tracker.held) & ~self.tracker.held[seat]
        if event["hit"]:
            self.taken[seat] += bool(on_offer & BIT[event["card"]])
        else:
            for number, family in enumerate(self.tracker.families):
                if on_offer & family:
                    if number == asked or self.tracker.collects(seat, family):
                        self.spared[seat] += 1
                    else:
                        self.left_at[seat][number] = self.draws[seat]
        self.left_at[seat][asked] = -LONG_AGO
