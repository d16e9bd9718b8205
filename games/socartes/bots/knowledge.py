"""All that the expert keeps in mind."""

from games.rules.entries import Card, Json, Seat
from games.socartes.bots.masks import CARD, union
from games.socartes.bots.onlooker import Onlooker
from games.socartes.bots.tracker import Tracker
from games.socartes.rules import Ask, Options
from games.socartes.rules.cards import FAMILY_CARDS


class Mind:
    """What one seat knows, beside what it knows that the others know."""

    def __init__(self, seat: Seat, onlooker: Onlooker, options: Options) -> None:
        self.seat = seat
        self.onlooker = onlooker  # fed by the caller, since a table's minds may share one
        self.tracker = Tracker(len(onlooker.draws), options)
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
        """A request towards a family whose six cards are all located."""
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
