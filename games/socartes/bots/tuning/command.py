"""The command that tunes the expert."""

import argparse
import gc
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np

from games.rules.entries import Json
from games.rules.families import FAMILY_SIZE
from games.socartes.bots.features import features_of
from games.socartes.bots.policy import WEIGHTS_FILE, Weights
from games.socartes.bots.tuning.ppo import (
    CURIOSITY,
    Learner,
    Lesson,
    first_weights,
    lessons_from,
)
from games.socartes.bots.tuning.self_play import bouts_of, play_out
from games.socartes.rules.cards import FAMILIES, HAND_SIZE

CLASSIC = {"families": 7}
PASSES = 2


def programme(games: int, source: Random) -> Iterator[tuple[int, int, Json]]:
    """One round's games, players and options: the classic game most, and any other."""
    yield games // 2, 2, CLASSIC  # the hardest to learn
    yield games // 4, 4, CLASSIC
    families = source.choice([4, 5, 7, 7, 7, 10])
    options: Json = {"families": families}
    if source.random() < 0.7:
        options["jokers"] = source.choice([0, 2, 2, 4, 6])
        share = source.choice([0, 0.5, 1])
        options["companions"] = [f"{f}+1" for f in FAMILIES[:families] if source.random() < share]
    players = min(source.choice([2, 3, 3, 4, 4, 5, 6]), families * FAMILY_SIZE // HAND_SIZE)
    yield games // 4, players, options


def practise(
    weights: Weights, games: int, players: int, options: Json, seed: int
) -> tuple[list[Lesson], str]:
    """What some games teach, and how the learner did where it was the only one."""
    gc.set_threshold(100_000)  # the games make many small lists and no cycle
    bouts, dice = bouts_of(games, players, options, Random(seed)), np.random.default_rng(seed)
    lessons = lessons_from(bouts, play_out(bouts, weights, dice), weights, dice)
    alone = [bout for bout in bouts if bout.styles.count(None) == 1]
    share = fmean([bout.outcome(bout.styles.index(None))[-1, 0] for bout in alone] or [0])
    return lessons, f"{share:.0%} at a table of {players}"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Tunes the SoCartes expert by playing.")
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--games", type=int, default=320, help="in each round")
    parser.add_argument("--pace", type=float, default=1.5e-3, help="at first; it falls to nothing")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    asked = parser.parse_args(arguments)
    source = Random(f"tuning {asked.seed}")
    if asked.start:
        learner = Learner(dict(np.load(asked.start)))
    else:
        mind = bouts_of(1, 4, CLASSIC, source)[0].next_to_think()
        assert mind
        learner = Learner(first_weights(features_of([mind]), np.random.default_rng(asked.seed)))

    with ProcessPoolExecutor(2) as pool:
        for number in range(asked.rounds):
            jobs = [
                pool.submit(practise, learner.weights, *part, source.getrandbits(64))
                for part in programme(asked.games, source)
            ]
            results = [job.result() for job in jobs]
            lessons = [lesson for taught, _ in results for lesson in taught]
            left = 1 - number / asked.rounds
            for _ in range(PASSES):
                for lesson in source.sample(lessons, len(lessons)):
                    learner.learn(lesson, asked.pace * left, CURIOSITY * left)
            np.savez(asked.output, allow_pickle=False, **learner.weights)
            print(f"Round {number + 1}: won", ", ".join(won for _, won in results), flush=True)
