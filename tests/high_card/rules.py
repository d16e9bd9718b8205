"""Each seat gets three secret cards, and plays one to each trick. The highest takes the trick."""

from dataclasses import dataclass, replace

from games.rules.entries import Card, Move, Shuffle, against_shuffle, shuffling
from games.rules.errors import RuleError, gettext_noop
from games.rules.game import Event, Game, Result, places_by

PACK = tuple(str(number) for number in range(1, 13))
TRICKS = 3


@dataclass(frozen=True, slots=True)
class Play(Move):
    type = "play"
    card: Card


@dataclass(frozen=True, slots=True)
class HighCard(Game):
    name = "high-card"
    table_sizes = range(2, 5)
    entry_kinds = (Play, Shuffle)

    players: int
    hands: tuple[tuple[Card, ...], ...] = ()
    trick: tuple[tuple[int, int], ...] = ()  # each card's value, with who played it
    takers: tuple[int, ...] = ()
    to_move: int | None = None

    @classmethod
    def _start(cls, players, options):
        return cls(players)

    @property
    def over(self):
        return len(self.takers) == TRICKS

    def lot(self):
        return None if self.hands else shuffling(PACK)

    def legal(self):
        return [] if self.to_move is None else [Play(card) for card in self.hands[self.to_move]]

    def standing(self):
        scores = tuple(self.takers.count(seat) for seat in range(self.players))
        return Result(places_by(scores), scores)

    def progress(self):
        return len(self.takers) / TRICKS

    def _play(self, entry):
        if isinstance(entry, Shuffle):
            return self._deal(entry.cards)
        if entry not in self.legal():
            raise RuleError(gettext_noop("%(seat)s does not hold that card."), seat=self.to_move)
        hands = tuple(tuple(card for card in hand if card != entry.card) for hand in self.hands)
        trick = (*self.trick, (int(entry.card), self.to_move))
        events = [Event({"type": "played", "seat": self.to_move, "card": entry.card})]
        if len(trick) < self.players:
            following = (self.to_move + 1) % self.players
            return replace(self, hands=hands, trick=trick, to_move=following), events
        taker = max(trick)[1]
        leader = taker if hands[taker] else None
        after = replace(self, hands=hands, trick=(), takers=(*self.takers, taker), to_move=leader)
        return after, [*events, Event({"type": "took", "seat": taker})]

    def _deal(self, cards):
        if error := against_shuffle(cards, PACK):
            raise error
        hands = tuple(cards[TRICKS * seat : TRICKS * (seat + 1)] for seat in range(self.players))
        events = [
            Event({"type": "dealt", "seat": seat}, secret={"cards": list(hand)}, witnesses=[seat])
            for seat, hand in enumerate(hands)
        ]
        return replace(self, hands=hands, to_move=0), events
