"""The three levels, from a young child who adds nothing up to the expert."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from statistics import fmean
from typing import Any

from games.bots.bot import Bot
from games.rules.entries import Card, Json, Move, Seat
from games.soft_poker.bots.choosing import weigh_choice
from games.soft_poker.bots.staking import weigh_stakes
from games.soft_poker.bots.tracker import Tracker
from games.soft_poker.rules import Stake, Take, View, Wait
from games.soft_poker.rules.cards import PACK, rank_of, suit_of
from games.soft_poker.rules.scoring import POINTS, total


class ViewingBot(Bot):
    """Keeps the table as its seat sees it, and deduces nothing."""

    def __init__(
        self, seat: Seat, players: int, options: Mapping[str, Any], source: Random
    ) -> None:
        super().__init__(seat, players, options, source)
        self.view = View(players)

    def see(self, event: Json) -> None:
        self.view.see(event)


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


@lru_cache(maxsize=len(PACK) ** 2)
def usual_total(hand: Card, table: Card) -> float:
    """The mean over every final card."""
    return fmean(total(hand, table, final) for final in PACK if final not in (hand, table))


class NormalBot(ViewingBot):
    """Takes a card when waiting would do no better on average.

    It ignores the other players, and forgets the cards that went by.
    """

    BOLD_BELOW = (4, 6, 8, 10)  # one more chip for each of these that its total should beat

    def choose(self, legal: Sequence[Move]) -> Move:
        now = self.view.round
        if self.seat in now.taken:
            return self.stake_for(self._worth(now.taken[self.seat]))
        return Take() if self._worth(now.turned[-1]) <= self._worth_of_waiting() else Wait()

    @classmethod
    def stake_for(cls, hoped: float) -> Stake:
        return Stake(1 + sum(hoped < bound for bound in cls.BOLD_BELOW))

    def _worth(self, card: Card) -> float:
        now = self.view.round
        hand = now.hands[self.seat]
        return total(hand, card, now.final) if now.final else usual_total(hand, card)

    def _worth_of_waiting(self) -> float:
        """The last card is forced; each one before it is taken only if it beats what follows."""
        now = self.view.round
        in_mind = (now.hands[self.seat], now.turned[-1], now.final)
        worths = [self._worth(card) for card in PACK if card not in in_mind]
        later = fmean(worths)
        for _ in range(now.cards_to_come - 1):
            later = fmean(min(worth, later) for worth in worths)
        return later


class ExpertBot(Bot):
    """Plays to survive each round, and stakes by its chances. It uses no random number."""

    def __init__(
        self, seat: Seat, players: int, options: Mapping[str, Any], source: Random
    ) -> None:
        super().__init__(seat, players, options, source)
        self.tracker = Tracker(seat, players)

    def see(self, event: Json) -> None:
        self.tracker.see(event)

    def choose(self, legal: Sequence[Move]) -> Move:
        weigh = weigh_choice if Take() in legal else weigh_stakes
        return weigh(self.tracker).best
