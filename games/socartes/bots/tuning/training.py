"""Rounds of playing and learning."""

import gc
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from games.rules.entries import Json
from games.rules.families import DEFAULT_FAMILY_SIZE
from games.socartes.bots.features import features_of
from games.socartes.bots.policy import Weights
from games.socartes.bots.tuning.ppo import (
    ENTROPY_BONUS,
    Batch,
    Learner,
    batches_from,
    first_weights,
)
from games.socartes.bots.tuning.self_play import episodes_of, play_out
from games.socartes.rules.cards import FAMILIES

PASSES = 2


class Part(NamedTuple):
    """Some of a round's games."""

    games: int
    players: int
    options: Json
    alone: bool = False  # whether the learner never meets copies of itself


def schedule(games: int, family_size: int, source: Random) -> Iterator[Part]:
    """One round: the classic game most, and any other."""
    classic: Json = {"families": 7, "family_size": family_size}
    if family_size == DEFAULT_FAMILY_SIZE:
        yield Part(games // 2, 2, classic)  # the hardest to learn
        yield Part(games // 4, 4, classic)
    else:
        # A short game is mostly luck, so it takes many of one kind to learn anything.
        yield Part(games * 3 // 4, 4, classic, alone=True)
    families = source.choice([4, 5, 7, 7, 7, 10])
    options = classic | {"families": families}
    if source.random() < 0.7:
        options["jokers"] = source.choice([0, 2, 2, 4, 6])
        share = source.choice([0, 0.5, 1])
        options["companions"] = [f"{f}+1" for f in FAMILIES[:families] if source.random() < share]
    players = min(source.choice([2, 3, 3, 4, 4, 5, 6]), families)
    yield Part(games // 4, players, options)


def collect(weights: Weights, part: Part, seed: int) -> tuple[list[Batch], float]:
    """Plays some games. Gives their batches, and the learner's share of wins where it was alone."""
    gc.set_threshold(100_000)  # the games make many small lists and no cycle
    episodes = episodes_of(part.games, part.players, part.options, Random(seed), part.alone)
    rng = np.random.default_rng(seed)
    batches = batches_from(episodes, play_out(episodes, weights, rng), weights, rng)
    alone = [episode for episode in episodes if episode.styles.count(None) == 1]
    share = fmean([episode.outcome(episode.styles.index(None))[-1, 0] for episode in alone] or [0])
    return batches, share


def train(
    start: Weights | None,
    family_size: int,
    rounds: int,
    games: int,
    learning_rate: float,
    seed: int,
) -> Iterator[tuple[Weights, list[tuple[int, float]]]]:
    """After each round: the weights, then each table's size with the learner's share of wins."""
    source = Random(f"tuning {seed}")
    if not start:
        state = episodes_of(1, 4, {"families": 7}, source)[0].next_to_decide()
        assert state
        start = first_weights(features_of([state]), np.random.default_rng(seed))
    learner = Learner(start)
    with ProcessPoolExecutor(2) as pool:
        for number in range(rounds):
            jobs = [
                (part.players, pool.submit(collect, learner.weights, part, source.getrandbits(64)))
                for part in schedule(games, family_size, source)
            ]
            batches = [batch for _, job in jobs for batch in job.result()[0]]
            left = 1 - number / rounds
            for _ in range(PASSES):
                for batch in source.sample(batches, len(batches)):
                    learner.learn(batch, learning_rate * left, ENTROPY_BONUS * left)
            yield learner.weights, [(players, job.result()[1]) for players, job in jobs]
