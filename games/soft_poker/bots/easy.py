"""The easy level: a young child, who looks at the cards and adds nothing up."""

from collections.abc import Sequence

from games.rules.entries import Card, Json, Move
from games.soft_poker.bots.viewing import ViewingBot
from games.soft_poker.rules import Stake, Take, Wait
from games.soft_poker.rules.cards import rank_of, suit_of
from games.soft_poker.rules.scoring import POINTS


class EasyBot(ViewingBot):
    """Likes its own suit and small cards. It knows nothing special about Kings."""

    FORGETS_ITS_SUIT = 0.25
    SMALL = (3, 7)  # what passes for a small card changes from one look to the next
    NEVER_SMALL = 10

    elated = False  # it won the last round

    def see(self, event: Json) -> None:
        super().see(event)
        if event["type"] == "showdown":
            self.elated = event["winner"] == self.seat

    def choose(self, legal: Sequence[Move]) -> Move:
        now = self.view.round
        hand = now.hands[self.seat]
        if self.seat in now.taken:
            proud = suit_of(now.taken[self.seat]) == suit_of(hand)
            return Stake(self.source.randint(1, 3) + proud + self.elated)
        return Take() if self._likes(now.turned[-1], hand) else Wait()

    def _likes(self, card: Card, hand: Card) -> bool:
        if suit_of(card) == suit_of(hand) and self.source.random() >= self.FORGETS_ITS_SUIT:
            return True
        now = self.view.round
        # It tires of waiting, and wants a pair as soon as someone else has one.
        impatience = len(now.turned) - 1 + bool(now.taken)
        small = self.source.randint(*self.SMALL) + impatience
        return POINTS[rank_of(card)] <= min(small, self.NEVER_SMALL - 1)
