"""Moves the weights towards the choices that turned out better than predicted.

This is proximal policy optimisation. The network also predicts who will lay each family, which
says far more about one request than the winner's name does.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import autograd.numpy as anp
import numpy as np
from autograd import grad
from autograd.extend import defvjp, primitive
from autograd.tracer import getval

from games.socartes.bots import policy
from games.socartes.bots.features import LATENESS, Features
from games.socartes.bots.odds import Array
from games.socartes.bots.policy import Arithmetic, Prediction, Weights, predict
from games.socartes.bots.tuning.self_play import Decisions, Episode

NARROW, WIDE = 32, 64
GAE_LAMBDA = 0.8  # how much of the verdict on a move comes from beyond the next position
FAMILY_WORTH = 0.3  # beside a win
CLIP = 0.2  # how far one batch may move a move's probability
ENTROPY_BONUS = 0.01
BATCH_SIZE = 512

_relu, _each_times, _part = map(primitive, policy.PLAIN[1:])
defvjp(_relu, lambda result, _: lambda gradient: gradient * (result > 0))
defvjp(
    _each_times, lambda _, __, matrices: lambda gradient: (matrices @ gradient[..., None])[..., 0]
)


def _spread(gradient: Array, whole: Array, index: Any) -> Array:
    """The library's own gradient for a slice allows for repeats, and is ten times slower."""
    spread = np.zeros_like(whole)
    spread[index] = gradient
    return spread


defvjp(_part, lambda _, whole, index: lambda gradient: _spread(gradient, whole, index))
TRACED = Arithmetic(anp, _relu, _each_times, _part)


class Batch(NamedTuple):
    seen: Features
    chosen: np.typing.NDArray[np.intp]
    log_probability: Array  # the logarithm of the chance that the move had of being chosen
    advantage: Array  # how much better than predicted it turned out
    outcome: Array


def first_weights(seen: Features, rng: np.random.Generator) -> dict[str, Array]:
    """They play much like the scripted opponents: mostly the likeliest request."""
    shapes = {
        "holding": (seen.holdings.shape[-1], NARROW),
        "own": (NARROW, WIDE),
        "all": (NARROW, WIDE),
        "family": (seen.families.shape[-1], WIDE),
        "family_deep": (WIDE, WIDE),
        "game": (WIDE + seen.game.shape[-1], WIDE),
        "plan": (WIDE, WIDE),
        "plan_game": (WIDE, WIDE),
        "aim": (NARROW, NARROW),
        "aim_plan": (WIDE, NARROW),
        "verdict": (NARROW, 3 + seen.requests.shape[-2]),
        "joker": (WIDE, 1),
        "sharpness": (WIDE, 2),
    }
    weights = {}
    for name, (inputs, outputs) in shapes.items():
        spread = (1 if outputs >= NARROW else 0.02) / inputs**0.5
        weights[name] = rng.normal(0, spread, (inputs, outputs)).astype(np.float32)
        if name not in ("own", "all", "plan", "aim"):
            weights[f"{name}_bias"] = np.zeros(outputs, np.float32)
    weights["verdict_bias"][2:4] = 0.7, 1.5
    weights["joker_bias"][:] = 0.7
    weights["sharpness_bias"][:] = 1.5, 0.5
    return weights


def _log_softmax(ratings: Any) -> Any:
    ratings = ratings - getval(ratings).max(-1, keepdims=True)
    return ratings - anp.log(anp.sum(anp.exp(ratings), -1, keepdims=True))


def _log_values(seen: Features, prediction: Prediction) -> Any:
    """By family, then for the game: the logarithm of each seat's chance of winning it."""
    families = _log_softmax(prediction.families + 30 * seen.laid)
    totals = np.exp(getval(families)).sum(1)
    sharp = 1 + seen.game[:, LATENESS, None] * 4  # it grows as the families run out
    lead = prediction.sharpness[:, :1] * totals + prediction.sharpness[:, 1:] * seen.priority
    return anp.concatenate([families, _log_softmax(lead * sharp)[:, None]], 1)


def _rows(seen: Features, rows: Any) -> Features:
    return Features(*(array[rows] for array in seen))


def batches_from(
    episodes: Sequence[Episode], decisions: Decisions, weights: Weights, rng: np.random.Generator
) -> list[Batch]:
    count, log_probabilities, values = len(decisions.chosen), [], []
    for start in range(0, count, BATCH_SIZE):
        seen = _rows(decisions.seen, slice(start, start + BATCH_SIZE))
        prediction = predict(seen, weights)
        log_probabilities.append(_log_softmax(prediction.moves))
        values.append(np.exp(_log_values(seen, prediction)))
    log_probability = np.concatenate(log_probabilities)[np.arange(count), decisions.chosen]
    predicted = np.concatenate(values)
    outcome = np.empty_like(predicted)
    for episode in episodes:
        for seat, rows in enumerate(episode.choices):
            later = episode.outcome(seat) if rows else None
            for row in reversed(rows):
                outcome[row] = later
                later = GAE_LAMBDA * outcome[row] + (1 - GAE_LAMBDA) * predicted[row]
    gain = (outcome - predicted)[:, :, 0]
    advantage = gain[:, -1] + FAMILY_WORTH * gain[:, :-1].sum(1)
    advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-6)
    return [
        Batch(
            _rows(decisions.seen, r),
            decisions.chosen[r],
            log_probability[r],
            advantage[r],
            outcome[r],
        )
        for r in np.array_split(rng.permutation(count), max(1, round(count / BATCH_SIZE)))
    ]


def _loss(weights: Weights, batch: Batch, entropy_bonus: float) -> Any:
    prediction = predict(batch.seen, weights, TRACED)
    shares = _log_softmax(prediction.moves)
    ratio = anp.exp(shares[np.arange(len(batch.chosen)), batch.chosen] - batch.log_probability)
    unclipped = (getval(ratio) - 1) * np.sign(batch.advantage) < CLIP
    gain = anp.sum(ratio * (batch.advantage * unclipped))
    entropy = -anp.sum(anp.exp(shares) * shares)
    error = -anp.sum(batch.outcome * _log_values(batch.seen, prediction))
    return (error - gain - entropy_bonus * entropy) / BATCH_SIZE


class Learner:
    """Follows the gradient with Adam's steps."""

    def __init__(self, weights: Weights) -> None:
        self.weights = dict(weights)
        self._steps = 0
        self._mean = {name: np.zeros_like(weight) for name, weight in weights.items()}
        self._square = dict(self._mean)

    def learn(self, batch: Batch, learning_rate: float, entropy_bonus: float) -> None:
        self._steps += 1
        learning_rate *= min(1, self._steps / 100)  # until the averages below mean something
        for name, gradient in grad(_loss)(self.weights, batch, entropy_bonus).items():
            self._mean[name] = 0.9 * self._mean[name] + 0.1 * gradient
            self._square[name] = 0.99 * self._square[name] + 0.01 * gradient**2
            step = learning_rate * self._mean[name] / (np.sqrt(self._square[name]) + 1e-6)
            self.weights[name] = (self.weights[name] - step).astype(np.float32)
