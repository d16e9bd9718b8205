"""The normal level: it reasons about its own total, and forgets the cards that went by."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean

from games.rules.entries import Card, Move
from games.soft_poker.bots.viewing import ViewingBot
from games.soft_poker.rules import Stake, Take, Wait
from games.soft_poker.rules.cards import PACK
from games.soft_poker.rules.scoring import total


@lru_cache(maxsize=len(PACK) ** 2)
def usual_total(hand: Card, table: Card) -> float:
    """The mean over every final card."""
    return fmean(total(hand, table, final) for final in PACK if final not in (hand, table))


class NormalBot(ViewingBot):
    """Takes a card when waiting would do no better on average. It ignores the other players."""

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
