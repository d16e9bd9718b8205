"""The strongest level: it deduces, weighs the odds, and plans with a tuned policy."""

from collections.abc import Mapping, Sequence
from math import inf
from random import Random
from typing import Any

from games.bots.bot import Bot
from games.rules.entries import Json, Move, Seat
from games.socartes.bots.features import REQUESTS, features_of, number_of
from games.socartes.bots.knowledge import PublicKnowledge, SeatKnowledge
from games.socartes.bots.masks import BIT
from games.socartes.bots.policy import Weights, predict, tuned_weights
from games.socartes.rules import Give, Options

# Requests in a row with no draw and no family. Waiting can be the best plan for everybody at
# once, so from here on the expert asks for the likeliest card, which always ends a game.
PATIENCE = 24
TIE = 1e-3


class ExpertBot(Bot):
    def __init__(
        self,
        seat: Seat,
        players: int,
        options: Mapping[str, Any],
        source: Random,
        weights: Weights | None = None,
    ) -> None:
        super().__init__(seat, players, options, source)
        settings = Options.read(options)
        self.knowledge = SeatKnowledge(seat, PublicKnowledge(players, settings), settings)
        self.weights = weights or tuned_weights(settings.family_size)

    def see(self, event: Json) -> None:
        self.knowledge.public.see(event)
        self.knowledge.see(event)

    def choose(self, legal: Sequence[Move]) -> Move:
        worths = self.worths(legal)
        # Equal cards are picked at random: a fixed order would tell which ones it holds.
        enough = max(worths.values()) - TIE
        return self.source.choice([move for move in legal if worths[move] > enough])

    def worths(self, legal: Sequence[Move]) -> dict[Move, float]:
        """The higher, the better. Only their order means anything."""
        knowledge = self.knowledge
        if plain := plain_move(knowledge, legal):
            return {move: move == plain for move in legal}
        seen = features_of([knowledge])
        ratings = predict(seen, self.weights).moves[0]
        if knowledge.public.idle_moves >= PATIENCE:
            by_kind = ratings.reshape(*seen.steal.shape[1:], -1)
            by_kind[...] = 2  # jokers and companions go before any request
            by_kind[..., REQUESTS] = seen.requests[0, :, :, 0]  # the chance of a hit
        numbers = {move: number_of(move, knowledge) for move in legal}
        return {move: -inf if n is None else float(ratings[n]) for move, n in numbers.items()}


def plain_move(knowledge: SeatKnowledge, legal: Sequence[Move]) -> Move | None:
    """Makes the deductions, and gives the move if it needs no thought."""
    knowledge.tracker.deduce()
    knowledge.public.tracker.deduce()
    if gifts := [move for move in legal if isinstance(move, Give)]:
        # A card that all know of is the smallest loss.
        shown = knowledge.public.tracker.held[knowledge.seat]
        return max(gifts, key=lambda gift: bool(BIT[gift.card] & shown))
    return legal[0] if len(legal) == 1 else knowledge.finishing_move()
