"""A position as the policy reads it: numbers from the seat's own point of view."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.rules.entries import Move
from games.socartes.bots.knowledge import LONG_AGO, SeatKnowledge
from games.socartes.bots.odds import Array, Odds, odds_of, over_cards
from games.socartes.rules import Ask, Companion, Joker
from games.socartes.rules.cards import (
    CARDS_OF,
    FAMILIES,
    card_number,
    family_number,
    family_of,
    is_joker,
)

# What can be played on one family and one opponent: a request for each card, then two more kinds.
REQUESTS = slice(-2)
COMPANION = -2
JOKER = -1  # it has no family, and stands under the first

LATENESS = 6  # where `Features.game` holds 1 over the number of families left


class Features(NamedTuple):
    """Each array runs over positions first. Seats are in playing order from the mover's own."""

    game: Array  # feature
    families: Array  # family, feature
    holdings: Array  # family, seat, feature
    requests: Array  # family, opponent, feature, card
    laid: Array  # family, seat: 1 for who laid it
    priority: Array  # seat: its lead in a tie
    steal: Array  # family, opponent: the chance that a blind steal is of that family
    allowed: Array  # move, as numbered by `number_of`: 1 if legal


def number_of(move: Move, state: SeatKnowledge) -> int | None:
    players, kinds = len(state.tracker.held), state.tracker.family_size + 2
    match move:
        case Ask(card=card):
            family, kind = family_number(card), card_number(card)
        case Companion(card=card):
            family, kind = family_number(card), COMPANION
        case Joker():
            family, kind = 0, JOKER
        case _:
            return None
    opponent = (move.target - state.seat - 1) % players
    return (family * (players - 1) + opponent) * kinds + kind % kinds


def move_numbered(number: int, state: SeatKnowledge) -> Move:
    players, kinds = len(state.tracker.held), state.tracker.family_size + 2
    rest, kind = divmod(number, kinds)
    place, opponent = divmod(rest, players - 1)
    family, target = FAMILIES[place], (state.seat + 1 + opponent) % players
    if kind == kinds + JOKER:
        return Joker(min(card for card in state.extras if is_joker(card)), target)
    if kind == kinds + COMPANION:
        return Companion(min(card for card in state.extras if family_of(card) == family), target)
    return Ask(target, CARDS_OF[family][kind])


class Facts(NamedTuple):
    """The plain facts of several positions, by absolute seat."""

    order: np.typing.NDArray[np.intp]  # the seats from the mover's on
    sizes: Array
    stock: Array
    laid: Array
    extras: Array  # the mover's companions by family, then its jokers

    @classmethod
    def of(cls, states: Sequence[SeatKnowledge]) -> "Facts":
        players, families = len(states[0].tracker.held), len(states[0].tracker.families)
        extras = np.zeros((len(states), families + 1), np.float32)
        for row, state in enumerate(states):
            for card in state.extras:
                extras[row, -1 if is_joker(card) else family_number(card)] += 1
        trackers = [state.tracker for state in states]
        layers = [[-1 if seat is None else seat for seat in s.public.layers] for s in states]
        return cls(
            order=(np.array([[state.seat] for state in states]) + np.arange(players)) % players,
            sizes=_floats(
                [
                    [held.bit_count() + len(s) for held, s in zip(t.held, t.slots, strict=True)]
                    for t in trackers
                ]
            ),
            stock=_floats([tracker.stock_size for tracker in trackers]),
            laid=np.eye(players + 1, players, dtype=np.float32)[np.array(layers)],
            extras=extras,
        )

    def turned(self, array: Array) -> Array:
        """An array by seat, or by family and seat, with the mover first."""
        rows = np.arange(len(array))[:, None]
        if array.ndim == 2:
            return array[rows, self.order]
        return array[rows, :, self.order].swapaxes(1, 2)

    def turned_odds(self, odds: Odds) -> Odds:
        in_hand, in_stock, known, collects = odds
        return Odds(self.turned(in_hand), in_stock, self.turned(known), self.turned(collects))

    def allowed(self, hand: Array) -> Array:
        """By family, opponent and kind of move."""
        has_cards = self.turned(self.sizes)[:, None, 1:] > 0
        askable = has_cards | (self.stock > 0)[:, None, None]
        missing = (1 - hand) * (over_cards(hand) > 0)[:, :, None]
        companions = (self.extras[:, :-1] > 0) & (self.laid.sum(2) == 0)
        allowed = np.zeros((*hand.shape[:2], has_cards.shape[2], hand.shape[2] + 2), np.float32)
        allowed[..., REQUESTS] = missing[:, :, None] * askable[..., None]
        allowed[..., COMPANION] = companions[:, :, None] & has_cards
        allowed[:, 0, :, JOKER] = (self.extras[:, -1:] > 0) & has_cards[:, 0]
        return allowed


def leanings_of(states: Sequence[SeatKnowledge]) -> tuple[Array, Array]:
    """How likely each seat's unknown cards are to be of each family, and its patience."""
    publics = [state.public for state in states]
    taken, spared, draws = _floats([(p.taken, p.spared, p.draws) for p in publics]).swapaxes(0, 1)
    # Until it shows otherwise, a player is supposed to leave known cards one time in five.
    patience = (2 * spared + 0.4) / (2 * spared + taken + 2)
    unknown = _floats([[len(slots) or 1 for slots in p.tracker.slots] for p in publics])
    since = draws[:, None] - _floats([p.left_at for p in publics]).swapaxes(1, 2)
    fresh = np.minimum(since / unknown[:, None], 1)
    return fresh + (1 - fresh) * patience[:, None], patience


class _Position:
    """What the features are made of. Its arrays have the mover first, unlike those of `facts`."""

    def __init__(self, states: Sequence[SeatKnowledge]) -> None:
        self.states, self.publics = states, [state.public for state in states]
        self.facts = facts = Facts.of(states)
        count, self.families, self.players = facts.laid.shape
        leanings, patience = leanings_of(states)
        self.own = facts.turned_odds(odds_of([state.tracker for state in states], leanings))
        self.public = facts.turned_odds(odds_of([p.tracker for p in self.publics], leanings))
        self.leanings, self.patience = facts.turned(leanings), facts.turned(patience)
        self.laid, self.sizes = facts.turned(facts.laid), facts.turned(facts.sizes)
        self.scores = self.laid.sum(1)
        priority = np.zeros((count, self.players), np.float32)
        for row, public in enumerate(self.publics):
            for place, seat in enumerate(public.first_to_lay):
                priority[row, seat] = 1 - place / self.players
        self.priority = facts.turned(priority)
        # How many of a family each seat holds: on average, for sure, and as all can tell.
        self.expected, self.known = over_cards(self.own.in_hand), over_cards(self.own.known)
        self.shown = over_cards(self.public.known)


def features_of(states: Sequence[SeatKnowledge]) -> Features:
    """The seats are in games of one size, each on its turn, with its deductions made."""
    position = _Position(states)
    return Features(
        game=_of_the_game(position),
        families=_of_families(position),
        holdings=_of_holdings(position),
        requests=_of_requests(position),
        laid=position.laid,
        priority=position.priority,
        steal=position.expected[:, :, 1:] / np.maximum(position.sizes[:, None, 1:], 1),
        allowed=position.facts.allowed(position.own.known[:, :, 0]).reshape(len(states), -1),
    )


def _of_the_game(position: _Position) -> Array:
    facts, players = position.facts, position.players
    scores, priority = position.scores, position.priority
    left = position.families - scores.sum(1)
    lead = scores[:, 0] - scores[:, 1:].max(1)
    return _stacked(
        facts.stock / 16,
        1 / (1 + facts.stock),
        facts.stock == 0,
        (facts.stock % players == 0) & (facts.stock > 0),
        facts.stock % players == 1,
        left / 7,
        1 / left,  # at LATENESS
        lead / 2,
        lead / left,
        priority[:, 0] - priority[:, 1:].max(1),
        np.minimum(_floats([p.idle_moves for p in position.publics]), LONG_AGO) / 16,
        facts.extras[:, -1],
        facts.extras[:, :-1].sum(1) / 2,
        _floats([state.tracker.extras - len(state.extras) for state in position.states]).clip(
            max=10
        )
        / 4,
        np.float32(players / 4),
        np.float32(players == 2),
    )


def _of_families(position: _Position) -> Array:
    facts, own, public = position.facts, position.own, position.public
    known, shown = position.known, position.shown
    stock = facts.stock[:, None]
    best = own.in_hand.max(2)
    hand, located = own.known[:, :, 0], known.sum(2)
    # Cards that the others could find if they guessed that their owner is the mover.
    hidden = hand - public.known[:, :, 0]
    whole = best.prod(2)
    # Counts go by how many cards are missing, which means much the same at every family size.
    size, held = hand.shape[2], known[:, :, 0]
    return _stacked(
        held == 0,
        *((held == size - missing) & (held > 0) for missing in (5, 4, 3, 2, 1)),
        *(located == size - missing for missing in (3, 2, 1)),
        *(shown.sum(2) == size - missing for missing in (3, 2, 1)),
        *(over_cards(hidden) >= number for number in range(1, 4)),
        over_cards(hidden * public.in_hand[:, :, 0]),
        over_cards(own.in_stock) / 2,
        (1 - own.in_stock).prod(2),
        over_cards(public.in_stock) / 2,
        whole,
        np.sqrt(whole),
        public.in_hand.max(2).prod(2),
        own.collects[:, :, 1:].sum(2) / 2,
        (1 - own.collects[:, :, 1:]).prod(2),
        facts.extras[:, :-1] > 0,
        stock / 16,
        stock == 0,
        np.float32(position.players == 2),
    )


def _of_holdings(position: _Position) -> Array:
    facts, own, public, players = position.facts, position.own, position.public, position.players
    known, shown, scores = position.known, position.shown, position.scores
    last_asked = facts.turned(_floats([p.last_asked for p in position.publics]))
    unknown = facts.turned(_floats([[len(s) for s in p.tracker.slots] for p in position.publics]))
    supposed, doubtful = over_cards(public.in_hand), own.in_hand - own.known
    places = np.arange(players)
    by_seat = (position.sizes / 8, unknown / 6, scores / 2, position.priority, position.patience)
    return _stacked(
        position.expected / 2,
        known / 2,
        known > 0,
        own.collects,
        own.collects > 0.99,
        over_cards(doubtful > 0) / 4,
        np.sqrt(over_cards(doubtful**2)),
        (supposed - shown) / 2,
        shown / 2,
        public.collects,
        public.collects > 0.99,
        over_cards(public.in_hand > 0) / 4,
        1 - position.leanings,
        last_asked[:, None] == np.arange(position.families)[:, None],
        *(feature[:, None] for feature in by_seat),
        (scores - scores.max(1, keepdims=True))[:, None] / 2,
        places / players,
        places == 0,
        places == 1,
        places == players - 1,
    )


def _of_requests(position: _Position) -> Array:
    own, public = position.own, position.public
    lucky = own.in_stock / np.maximum(position.facts.stock, 1)[:, None, None]
    chance = own.in_hand[:, :, 1:]
    return _stacked(
        chance,
        np.sqrt(chance),
        own.known[:, :, 1:],
        chance == 0,
        public.in_hand[:, :, 1:],
        public.in_hand[:, :, :1],
        own.in_stock[:, :, None],
        lucky[:, :, None] * 2,
        np.float32(1),
        axis=-2,
    )


def _floats(values: object) -> Array:
    return np.array(values, np.float32)


def _stacked(*features: np.typing.ArrayLike, axis: int = -1) -> Array:
    stack = np.empty((len(features), *np.shape(features[0])), np.float32)
    for layer, feature in zip(stack, features, strict=True):
        layer[...] = feature
    return np.ascontiguousarray(np.moveaxis(stack, 0, axis))
