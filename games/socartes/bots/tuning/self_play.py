"""Plays many games side by side, and notes what the learner saw and chose."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from games.rules.entries import Entry, Json, Seat
from games.socartes.bots.expert import PATIENCE, plain_move
from games.socartes.bots.features import (
    COMPANION,
    REQUESTS,
    Facts,
    Features,
    features_of,
    leanings_of,
    move_numbered,
)
from games.socartes.bots.knowledge import PublicKnowledge, SeatKnowledge
from games.socartes.bots.odds import Array, odds_of, over_cards
from games.socartes.bots.policy import Weights, predict
from games.socartes.rules import SoCartes
from games.socartes.rules.cards import FAMILY_CARDS


class Style(NamedTuple):
    """A scripted opponent: what it adds to a request's chance of a hit. No two are quite alike."""

    noise: float = 0.001
    wary: float = 0  # 1 if it reads something into the cards that others leave
    eager: float = 2  # what a joker or a companion is worth
    habit: float = 0  # for the first families, so that it keeps to one among equals
    greed: float = 0  # for each card of the family that it holds
    finish: float = 0  # for its chance of getting the whole family now
    loyal: float = 0  # for a family that it is known to collect
    shy: float = 0  # against each card of the family that may be in the stock

    @classmethod
    def at_random(cls, source: Random) -> "Style":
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


class Episode:
    """One game. A seat with no style is the learner's."""

    def __init__(self, game: SoCartes, styles: list[Style | None], source: Random) -> None:
        self.game, self.styles, self.source = game, styles, source
        self.public = PublicKnowledge(game.players, game.options)
        self.states = [SeatKnowledge(s, self.public, game.options) for s in range(game.players)]
        self.choices: list[list[int]] = [[] for _ in styles]  # by seat, as rows of the decisions

    def play(self, entry: Entry) -> None:
        self.game, events = self.game.play(self.game.to_move, entry)
        for event in events:
            self.public.see(event.seen_by(None))
            for state in self.states:
                state.see(event.seen_by(state.seat))

    def next_to_decide(self) -> SeatKnowledge | None:
        """Plays on through chance and plain moves."""
        while not (game := self.game).over:
            if game.to_move is None:
                lot = game.lot()
                assert lot
                self.play(lot(self.source))
                continue
            state = self.states[game.to_move]
            # Listing the moves is slow, and only matters when there is no request to make.
            unusual = game.pending or game.hands[state.seat].isdisjoint(FAMILY_CARDS)
            if not (move := plain_move(state, game.legal() if unusual else ())):
                return state
            self.play(move)
        return None

    def outcome(self, seat: Seat) -> Array:
        """Who laid each family, then who won, with `seat` first."""
        outcome = np.zeros((self.game.options.families + 1, self.game.players), np.float32)
        for family, layer in enumerate(self.public.layers):
            outcome[family, slice(None) if layer is None else layer] = 1
        outcome[-1] = np.array(self.game.standing().places) == 1
        outcome /= outcome.sum(1, keepdims=True)
        return np.roll(outcome, -seat, axis=1)


class Decisions(NamedTuple):
    seen: Features
    chosen: np.typing.NDArray[np.intp]


def episodes_of(
    count: int, players: int, options: Json, source: Random, alone: bool = False
) -> list[Episode]:
    """The learner alone against scripted opponents, among its own kind, or in mixed company."""
    start, episodes = SoCartes.start(players, options), []
    for _ in range(count):
        share = 0 if alone else source.choice([0, 0, 0, 0.5, 1])
        style = Style.at_random(source)
        styles = [None if source.random() < share else style for _ in range(players)]
        styles[source.randrange(players)] = None
        episodes.append(Episode(start, styles, source))
    return episodes


def play_out(episodes: Sequence[Episode], weights: Weights, rng: np.random.Generator) -> Decisions:
    """The episodes are of one size of game."""
    seen, chosen = list[Features](), list[int]()
    while deciding := [
        (episode, state) for episode in episodes if (state := episode.next_to_decide())
    ]:
        episodes, learning, scripted = [episode for episode, _ in deciding], [], []
        for episode, state in deciding:
            style = episode.styles[state.seat]
            if episode.public.idle_moves >= PATIENCE:
                style = Style()
            if style:
                scripted.append((episode, state, style))
            else:
                learning.append((episode, state))
        if learning:
            seen.append(features_of([state for _, state in learning]))
            ratings = predict(seen[-1], weights).moves
            numbers = (ratings + rng.gumbel(size=ratings.shape)).argmax(1).tolist()
            for (episode, state), number in zip(learning, numbers, strict=True):
                episode.choices[state.seat].append(len(chosen))
                chosen.append(number)
                episode.play(move_numbered(number, state))
        if scripted:
            _, their_states, styles = zip(*scripted, strict=True)
            numbers = _scripted_moves(their_states, styles, rng)
            for (episode, state, _), number in zip(scripted, numbers, strict=True):
                episode.play(move_numbered(number, state))
    return Decisions(Features(*map(np.concatenate, zip(*seen, strict=True))), np.array(chosen))


def _scripted_moves(
    states: Sequence[SeatKnowledge], styles: Sequence[Style], rng: np.random.Generator
) -> list[int]:
    style = Style(*np.array(styles, np.float32).T[:, :, None])
    leanings = leanings_of(states)[0] ** np.expand_dims(style.wary, 2)
    facts = Facts.of(states)
    odds = facts.turned_odds(odds_of([state.tracker for state in states], leanings))
    hand = odds.known[:, :, 0]
    exposed = np.array(
        [[s.public.tracker.collects(s.seat, f) for f in s.tracker.families] for s in states]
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
    worth[...] = np.expand_dims(style.eager, (2, 3))
    worth[..., REQUESTS] = odds.in_hand[:, :, 1:] + liking[:, :, None, None]
    worth[..., COMPANION] *= odds.collects[:, :, 1:]
    worth += np.expand_dims(style.noise, (2, 3)) * rng.random(worth.shape, np.float32)
    return list(np.where(allowed, worth, -np.inf).reshape(len(states), -1).argmax(1).tolist())
