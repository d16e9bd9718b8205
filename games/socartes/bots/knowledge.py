"""What the expert knows: what is public, and what only its own seat has seen."""

from games.rules.entries import Card, Json, Seat
from games.socartes.bots.masks import BIT, CARD, union
from games.socartes.bots.tracker import Tracker
from games.socartes.rules import Ask, Options
from games.socartes.rules.cards import FAMILIES, FAMILY_CARDS, family_number

LONG_AGO = 99


class PublicKnowledge:
    """What everybody at the table knows, and what the way each one plays suggests."""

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


class SeatKnowledge:
    """What one seat knows, beside what it knows that the others know."""

    def __init__(self, seat: Seat, public: PublicKnowledge, options: Options) -> None:
        self.seat = seat
        self.public = public  # fed by the caller, since a table's seats may share one
        self.tracker = Tracker(len(public.draws), options)
        self.extras: set[Card] = set()  # its jokers and companions

    def see(self, event: Json) -> None:
        self.tracker.see(event)
        if self.tracker.extras or self.extras:
            self._follow_extras(event)

    def _follow_extras(self, event: Json) -> None:
        kind, mine = event["type"], event["seat"] == self.seat
        cards = {*(event.get("cards") or [event.get("card")])} - FAMILY_CARDS - {None}
        if mine and kind in ("dealt", "drew", "stole"):
            self.extras |= cards
        else:
            self.extras -= cards

    def finishing_move(self) -> Ask | None:
        """A request towards a family whose cards are all located."""
        held = self.tracker.held
        located, mine = union(held), held[self.seat]
        for family in self.tracker.families:
            if mine & family and located & family == family:
                missing = family & ~mine
                card = CARD[missing & -missing]
                target = self.tracker.holder(card)
                assert target is not None
                return Ask(target, card)
        return None
