"""The small network that rates every move of a position. `tuning` finds its weights."""

from collections.abc import Callable, Mapping
from functools import cache
from operator import getitem
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from games.rules.families import DEFAULT_FAMILY_SIZE
from games.socartes.bots.features import Features
from games.socartes.bots.odds import Array

Weights = Mapping[str, Array]

FORBIDDEN = np.float32(-1e4)
SCALE = np.float32(4)  # lets small weights state a strong preference


class Prediction(NamedTuple):
    moves: Array  # the higher, the better
    families: Array  # by family and seat: the higher, the likelier that seat is to lay it
    sharpness: Array  # how surely a lead in families becomes a win, and the worth of a tie


class Arithmetic(NamedTuple):
    """The tuner swaps these for ones that it can differentiate."""

    arrays: ModuleType
    relu: Callable[[Any], Any]
    each_times: Callable[[Any, Array], Any]  # a stack of vectors, each by its own matrix
    part: Callable[[Any, Any], Any]


def relu(values: Array) -> Array:
    return np.maximum(values, 0)


def each_times(vectors: Array, matrices: Array) -> Array:
    return (vectors[..., None, :] @ matrices)[..., 0, :]


PLAIN = Arithmetic(np, relu, each_times, getitem)


def weights_file(family_size: int) -> Path:
    name = "weights" if family_size == DEFAULT_FAMILY_SIZE else f"weights-{family_size}"
    return Path(__file__).with_name(f"{name}.npz")


@cache
def tuned_weights(family_size: int) -> Weights:
    return read_weights(weights_file(family_size))


def read_weights(file: Path) -> Weights:
    with np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}


def predict(seen: Features, weights: Weights, using: Arithmetic = PLAIN) -> Prediction:
    """Families share their weights, and so do seats: one network plays any number of either."""
    arrays, relu, each_times, part = using
    count, families, _ = seen.laid.shape

    def times(name: str, values: Any) -> Any:
        flat = arrays.dot(values.reshape(-1, values.shape[-1]), weights[name])
        return flat.reshape(*values.shape[:-1], -1)

    def layer(name: str, values: Any) -> Any:
        return times(name, values) + weights[f"{name}_bias"]

    in_play = 1 - seen.laid.sum(2, keepdims=True)
    holding = relu(layer("holding", seen.holdings))
    whole = times("own", part(holding, np.s_[:, :, 0])) + times("all", arrays.sum(holding, 2)) / 2
    family = relu(layer("family_deep", relu(whole + layer("family", seen.families))))
    summary = arrays.sum(family * in_play, 1) / 4
    game = relu(layer("game", arrays.concatenate([summary, seen.game], 1)))
    plan = relu(times("plan", family) + layer("plan_game", game)[:, None])
    aim = relu(times("aim", holding) + layer("aim_plan", plan)[:, :, None])

    verdict = layer("verdict", aim)
    asks = each_times(part(verdict, np.s_[:, :, 1:, 3:]), seen.requests)
    companions = part(verdict, np.s_[:, :, 1:, 2:3])
    joker = arrays.sum(part(verdict, np.s_[:, :, 1:, 1]) * seen.steal, 1) + layer("joker", game)
    jokers = joker[:, None, :, None] * np.eye(families, 1, dtype=np.float32)[:, :, None]
    moves = arrays.concatenate([asks, companions, jokers], 3).reshape(count, -1)
    moves = moves * SCALE + FORBIDDEN * (1 - seen.allowed)
    return Prediction(moves, part(verdict, np.s_[..., 0]), layer("sharpness", game))
