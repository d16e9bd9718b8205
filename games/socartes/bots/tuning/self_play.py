"""Plays many games side by side, and notes what the learner saw and chose."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import numpy as np

from games.rules.entries import Entry, Json, Seat
from games.rules.families import FAMILY_SIZE
from games.socartes.bots.expert import PATIENCE, plain_move
from games.socartes.bots.features import (
    Facts,
    Features,
    features_of,
    leanings_of,
    move_numbered,
)
from games.socartes.bots.knowledge import Mind
from games.socartes.bots.odds import Array, odds_of, over_cards
from games.socartes.bots.onlooker import Onlooker
from games.socartes.bots.policy import Weights, opinion_of
from games.socartes.rules import SoCartes
from games.socartes.rules.cards import FAMILY_CARDS


class Style(NamedTuple):
    """A sparring partner: what it adds to a request's chance of a hit. No two are quite alike."""

    noise: float = 0.001
    wary: float = 0  # 1 if it reads something into the cards that others leave
    eager: float = 2  # what a joker or a companion is worth
    habit: float = 0  # for the first families, so that it keeps to one among equals
    greed: float = 0  # for each card of the family that it holds
    finish: float = 0  # for its chance of getting the whole family now
    loyal: float = 0  # for a family that it is known to collect
    shy: float = 0  # against each card of the family that may be in the stock

    @classmethod
    def drawn(cls, source: Random) -> "Style":
        plain = cls(
            noise=source.choice([0.001, 0.001, 0.001, 0.005, 0.02, 0.1, 0.5]),
            wary=source.random() < 0.25,
            eager=source.choice([0.3, 0.5, 0.9, 0.9]),
            habit=source.choice([0, 0.002, 0.01]),
        )
        if source.random() < 0.5:
            return plain
        limits = {"greed": 0.1, "finish": 4, "loyal": 0.8, "shy": 0.3}
        return plain._replace(**{name: most * source.random() for name, most in limits.items()})


@dataclass
class Bout:
    """One game. A seat with no style is the learner's."""

    game: SoCartes
    styles: list[Style | None]
    source: Random
    choices: list[list[int]] = field(init=False)  # by seat, as rows of the notes

    def __post_init__(self) -> None:
        self.onlooker = Onlooker(self.game.players, self.game.options)
        self.minds = [Mind(s, self.onlooker, self.game.options) for s in range(self.game.players)]
        self.choices = [[] for _ in self.minds]

    def play(self, entry: Entry) -> None:
        self.game, events = self.game.play(self.game.to_move, entry)
        for event in events:
            self.onlooker.see(event.seen_by(None))
            for mind in self.minds:
                mind.see(event.seen_by(mind.seat))

    def next_to_think(self) -> Mind | None:
        """Plays on through chance and plain moves."""
        while not (game := self.game).over:
            if game.to_move is None:
                lot = game.lot()
                assert lot
                self.play(lot(self.source))
                continue
            mind = self.minds[game.to_move]
            # Listing the moves is slow, and only matters when there is no request to make.
            unusual = game.pending or game.hands[mind.seat].isdisjoint(FAMILY_CARDS)
            if not (move := plain_move(mind, game.legal() if unusual else ())):
                return mind
            self.play(move)
        return None

    def outcome(self, seat: Seat) -> Array:
        """Who laid each family, then who won, with `seat` first."""
        outcome = np.zeros((self.game.options.families + 1, self.game.players), np.float32)
        for family, layer in enumerate(self.onlooker.layers):
            outcome[family, slice(None) if layer is None else layer] = 1
        outcome[-1] = np.array(self.game.standing().places) == 1
        outcome /= outcome.sum(1, keepdims=True)
        return np.roll(outcome, -seat, axis=1)


class Notes(NamedTuple):
    seen: Features
    chosen: np.typing.NDArray[np.intp]


def bouts_of(count: int, players: int, options: Json, source: Random) -> list[Bout]:
    """The learner alone against partners, among its own kind, or in mixed company."""
    start, bouts = SoCartes.start(players, options), []
    for _ in range(count):
        share, style = source.choice([0, 0, 0, 0.5, 1]), Style.drawn(source)
        styles = [None if source.random() < share else style for _ in range(players)]
        styles[source.randrange(players)] = None
        bouts.append(Bout(start, styles, source))
    return bouts


def play_out(bouts: Sequence[Bout], weights: Weights, dice: np.random.Generator) -> Notes:
    """The bouts are of one size of game."""
    seen, chosen = list[Features](), list[int]()
    while thinking := [(bout, mind) for bout in bouts if (mind := bout.next_to_think())]:
        bouts, learning, sparring = [bout for bout, _ in thinking], [], []
        for bout, mind in thinking:
            style = bout.styles[mind.seat]
            if bout.onlooker.idle_moves >= PATIENCE:
                style = Style()
            if style:
                sparring.append((bout, mind, style))
            else:
                learning.append((bout, mind))
        if learning:
            seen.append(features_of([mind for _, mind in learning]))
            ratings = opinion_of(seen[-1], weights).moves
            numbers = (ratings + dice.gumbel(size=ratings.shape)).argmax(1).tolist()
            for (bout, mind), number in zip(learning, numbers, strict=True):
                bout.choices[mind.seat].append(len(chosen))
                chosen.append(number)
                bout.play(move_numbered(number, mind))
        if sparring:
            numbers = _spar([m for _, m, _ in sparring], [s for _, _, s in sparring], dice)
            for (bout, mind, _), number in zip(sparring, numbers, strict=True):
                bout.play(move_numbered(number, mind))
    return Notes(Features(*map(np.concatenate, zip(*seen, strict=True))), np.array(chosen))


def _spar(minds: Sequence[Mind], styles: Sequence[Style], dice: np.random.Generator) -> list[int]:
    style = Style(*np.array(styles, np.float32).T[:, :, None])
    leanings = leanings_of(minds)[0] ** np.expand_dims(style.wary, 2)
    facts = Facts.of(minds)
    odds = facts.turned_odds(odds_of([mind.tracker for mind in minds], leanings))
    hand = odds.known[:, :, 0]
    exposed = np.array(
        [[m.onlooker.tracker.collects(m.seat, f) for f in m.tracker.families] for m in minds]
    )
    liking = (
        style.greed * over_cards(hand)
        + style.finish * odds.in_hand.max(2).prod(2)
        + style.loyal * exposed
        - style.shy * over_cards(odds.in_stock)
        - style.habit * np.arange(hand.shape[1])
    )
    allowed = facts.allowed(hand)
    worth = np.empty_like(allowed)
    worth[..., :FAMILY_SIZE] = odds.in_hand[:, :, 1:] + liking[:, :, None, None]
    worth[..., FAMILY_SIZE:] = np.expand_dims(style.eager, (2, 3))
    worth[..., FAMILY_SIZE] *= odds.collects[:, :, 1:]
    worth += np.expand_dims(style.noise, (2, 3)) * dice.random(worth.shape, np.float32)
    return list(np.where(allowed, worth, -np.inf).reshape(len(minds), -1).argmax(1).tolist())
