"""A position of SoCartes, and what may be played in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

from games.rules.entries import (
    Card,
    Entry,
    Lot,
    Move,
    Seat,
    Shuffle,
    against_shuffle,
    quoted,
    shuffling,
)
from games.rules.errors import RuleError, gettext_noop
from games.rules.families import DEFAULT_FAMILY_SIZE
from games.rules.game import Event, Game, Result, places_by
from games.socartes.rules.cards import (
    CARDS_OF,
    FAMILY_CARDS,
    Family,
    Options,
    family_of,
    is_companion,
    is_joker,
)
from games.socartes.rules.moves import Ask, Companion, Give, Joker, Pass, Steal
from games.socartes.rules.step import Step


@dataclass(frozen=True, slots=True)
class SoCartes(Game):
    name = "socartes"
    table_sizes = range(2, 7)
    entry_kinds = (Ask, Joker, Companion, Give, Pass, Steal, Shuffle)
    usual_options = {
        "families": 7,
        "jokers": 0,
        "companions": [],
        "family_size": DEFAULT_FAMILY_SIZE,
    }

    players: int
    options: Options
    hands: tuple[frozenset[Card], ...] = ()  # empty until the deal
    stock: tuple[Card, ...] = ()
    laid: tuple[tuple[Seat, Family], ...] = ()  # in the order laid
    turn: Seat = 0
    pending: Joker | Companion | None = None  # played, and waiting for its steal or its give
    idle_moves: int = 0
    to_move: Seat | None = None
    over: bool = False

    @classmethod
    def _start(cls, players: int, options: Mapping[str, Any]) -> Self:
        game = cls(players, Options.read(options))
        needed = game.options.family_size * players
        if (cards := len(game.options.pack)) < needed:
            raise RuleError(
                gettext_noop("%(players)d players need %(needed)d cards; the pack has %(cards)d."),
                players=players,
                needed=needed,
                cards=cards,
            )
        return game

    def lot(self) -> Lot | None:
        if not self.hands:
            return shuffling(self.options.pack)
        if isinstance(self.pending, Joker) and not self.over:
            cards = sorted(self.hands[self.pending.target])
            return lambda source: Steal(source.choice(cards))
        return None

    def legal(self) -> list[Move]:
        if self.to_move is None:
            return []
        hand = self.hands[self.to_move]
        if self.pending:
            return [Give(card) for card in sorted(hand) if not self._against_giving(card)]
        asked = self._targets(may_be_empty=bool(self.stock))
        moves: list[Move] = []
        for family in self.options.in_play:
            if held := hand.intersection(CARDS_OF[family]):
                moves += _requests(held, asked, self.options.family_size)
        may_pass = hand.isdisjoint(FAMILY_CARDS)
        for card in sorted(hand - FAMILY_CARDS):
            if is_joker(card):
                moves += (Joker(card, target) for target in self._targets())
            elif not self._against_companion(card):
                moves += (Companion(card, target) for target in self._targets())
        return [*moves, Pass()] if may_pass else moves

    def _targets(self, may_be_empty: bool = False) -> tuple[Seat, ...]:
        hands = enumerate(self.hands)
        return tuple([seat for seat, hand in hands if seat != self.turn and (hand or may_be_empty)])

    def standing(self) -> Result:
        layers = [seat for seat, _ in self.laid]
        scores = tuple(layers.count(seat) for seat in range(self.players))
        if self.over:
            ties = [-layers.index(seat) if score else 0 for seat, score in enumerate(scores)]
        else:
            ties = [self._largest_family_held(seat) for seat in range(self.players)]
        return Result(places_by(list(zip(scores, ties, strict=True))), scores)

    def _largest_family_held(self, seat: Seat) -> int:
        hand = self.hands[seat] if self.hands else frozenset()
        return max(len(hand.intersection(cards)) for cards in CARDS_OF.values())

    def progress(self) -> float:
        return 1 if self.over else len(self.laid) / self.options.families

    def _play(self, entry: Entry) -> tuple[Self, list[Event]]:
        if objection := self._against(entry):
            raise objection
        step = Step(self)
        step.play(entry)
        position = type(self)(
            self.players,
            self.options,
            tuple(step.hands),
            step.stock,
            step.laid,
            step.turn,
            step.pending,
            step.idle_moves,
            step.to_move,
            step.over,
        )
        return position, step.events

    # Each `_against…` gives the reason why something may not be played, or None.
    # `legal` takes short cuts past some; the random-game properties check that the two agree.

    def _against(self, entry: Entry) -> RuleError | None:
        match entry, self.pending:
            case Ask(target, card), None:
                return self._against_asking(card) or self._against_target(target, bool(self.stock))
            case Joker(card, target), None:
                return self._against_joker(card) or self._against_target(target)
            case Companion(card, target), None:
                return self._against_companion(card) or self._against_target(target)
            case Pass(), None:
                return self._against_passing()
            case Give(card), Companion():
                return self._against_giving(card)
            case Steal(card), Joker(target=target):
                return self._unless_held(target, card)
            case Shuffle(cards), None if not self.hands:
                return against_shuffle(cards, self.options.pack)
        return RuleError(gettext_noop("%(name)s cannot be played now."), name=quoted(entry.type))

    def _against_asking(self, card: Card) -> RuleError | None:
        hand = self.hands[self.turn]
        if not self.options.has_family_card(card):
            template = gettext_noop("%(name)s is not a family card of this game.")
            return RuleError(template, name=quoted(card))
        if card in hand:
            template = gettext_noop("%(seat)s already holds %(card)s.")
            return RuleError(template, seat=self.turn, card=card)
        if hand.isdisjoint(CARDS_OF[family_of(card)]):
            template = gettext_noop("%(seat)s holds no card of family %(family)s.")
            return RuleError(template, seat=self.turn, family=family_of(card))
        return None

    def _against_target(self, target: Seat, may_be_empty: bool = False) -> RuleError | None:
        if target == self.turn or not 0 <= target < self.players:
            return RuleError(gettext_noop("The target must be another player of this game."))
        if not self.hands[target] and not may_be_empty:
            return RuleError(gettext_noop("%(seat)s holds no card."), seat=target)
        return None

    def _against_joker(self, card: Card) -> RuleError | None:
        if not is_joker(card):
            return RuleError(gettext_noop("%(name)s is not a joker."), name=quoted(card))
        return self._unless_held(self.turn, card)

    def _against_companion(self, card: Card) -> RuleError | None:
        if not is_companion(card):
            return RuleError(gettext_noop("%(name)s is not a companion."), name=quoted(card))
        if any(family == family_of(card) for _, family in self.laid):
            template = gettext_noop("Family %(family)s is already laid.")
            return RuleError(template, family=family_of(card))
        return self._unless_held(self.turn, card)

    def _against_giving(self, card: Card) -> RuleError | None:
        assert self.pending
        family = family_of(self.pending.card)
        if card not in CARDS_OF[family]:
            template = gettext_noop("The card to give must be of family %(family)s.")
            return RuleError(template, family=family)
        return self._unless_held(self.pending.target, card)

    def _against_passing(self) -> RuleError | None:
        if not self.hands[self.turn].isdisjoint(FAMILY_CARDS):
            template = gettext_noop("%(seat)s holds a family card, and so may not pass.")
            return RuleError(template, seat=self.turn)
        return None

    def _unless_held(self, seat: Seat, card: Card) -> RuleError | None:
        if card not in self.hands[seat]:
            template = gettext_noop("%(seat)s does not hold %(name)s.")
            return RuleError(template, seat=seat, name=quoted(card))
        return None


@lru_cache(maxsize=1 << 14)
def _requests(held: frozenset[Card], targets: tuple[Seat, ...], size: int) -> tuple[Ask, ...]:
    """For the rest of one family. Building these anew was most of the cost of a random game."""
    missing = (card for card in CARDS_OF[family_of(min(held))][:size] if card not in held)
    return tuple(Ask(target, card) for card in missing for target in targets)
