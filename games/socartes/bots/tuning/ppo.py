"""Moves the weights towards the choices that turned out better than foreseen.

This is proximal policy optimisation. The network also foresees who will lay each family, which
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
from games.socartes.bots.policy import Arithmetic, Opinion, Weights, opinion_of
from games.socartes.bots.tuning.self_play import Bout, Notes

NARROW, WIDE = 32, 64
HINDSIGHT = 0.8  # how much of the verdict on a move comes from beyond the next position
FAMILY_WORTH = 0.3  # beside a win
TRUST = 0.2  # how far one lesson may move a move's probability
CURIOSITY = 0.01
BATCH = 512

_relu, _each_times, _part = map(primitive, policy.PLAIN[1:])
defvjp(_relu, lambda result, _: lambda slope: slope * (result > 0))
defvjp(_each_times, lambda _, __, matrices: lambda slope: (matrices @ slope[..., None])[..., 0])


def _spread(slope: Array, whole: Array, index: Any) -> Array:
    """The library's own slope for a slice allows for repeats, and is ten times slower."""
    spread = np.zeros_like(whole)
    spread[index] = slope
    return spread


defvjp(_part, lambda _, whole, index: lambda slope: _spread(slope, whole, index))
TRACED = Arithmetic(anp, _relu, _each_times, _part)


class Lesson(NamedTuple):
    seen: Features
    chosen: np.typing.NDArray[np.intp]
    likelihood: Array  # the logarithm of the chance that the move had of being chosen
    surprise: Array  # how much better than foreseen it turned out
    outcome: Array


def first_weights(seen: Features, dice: np.random.Generator) -> dict[str, Array]:
    """They play much like the sparring partners: mostly the likeliest request."""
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
        weights[name] = dice.normal(0, spread, (inputs, outputs)).astype(np.float32)
        if name not in ("own", "all", "plan", "aim"):
            weights[f"{name}_bias"] = np.zeros(outputs, np.float32)
    weights["verdict_bias"][2:4] = 0.7, 1.5
    weights["joker_bias"][:] = 0.7
    weights["sharpness_bias"][:] = 1.5, 0.5
    return weights


def _log_shares(ratings: Any) -> Any:
    ratings = ratings - getval(ratings).max(-1, keepdims=True)
    return ratings - anp.log(anp.sum(anp.exp(ratings), -1, keepdims=True))


def _foresight(seen: Features, opinion: Opinion) -> Any:
    """By family, then for the game: the logarithm of each seat's chance of winning it."""
    families = _log_shares(opinion.families + 30 * seen.laid)
    totals = np.exp(getval(families)).sum(1)
    sharp = 1 + seen.game[:, LATENESS, None] * 4  # it grows as the families run out
    lead = opinion.sharpness[:, :1] * totals + opinion.sharpness[:, 1:] * seen.priority
    return anp.concatenate([families, _log_shares(lead * sharp)[:, None]], 1)


def _rows(seen: Features, rows: Any) -> Features:
    return Features(*(array[rows] for array in seen))


def lessons_from(
    bouts: Sequence[Bout], notes: Notes, weights: Weights, dice: np.random.Generator
) -> list[Lesson]:
    count, likelihoods, foresights = len(notes.chosen), [], []
    for start in range(0, count, BATCH):
        seen = _rows(notes.seen, slice(start, start + BATCH))
        opinion = opinion_of(seen, weights)
        likelihoods.append(_log_shares(opinion.moves))
        foresights.append(np.exp(_foresight(seen, opinion)))
    likelihood = np.concatenate(likelihoods)[np.arange(count), notes.chosen]
    foreseen = np.concatenate(foresights)
    outcome = np.empty_like(foreseen)
    for bout in bouts:
        for seat, rows in enumerate(bout.choices):
            later = bout.outcome(seat) if rows else None
            for row in reversed(rows):
                outcome[row] = later
                later = HINDSIGHT * outcome[row] + (1 - HINDSIGHT) * foreseen[row]
    gain = (outcome - foreseen)[:, :, 0]
    surprise = gain[:, -1] + FAMILY_WORTH * gain[:, :-1].sum(1)
    surprise = (surprise - surprise.mean()) / (surprise.std() + 1e-6)
    return [
        Lesson(_rows(notes.seen, r), notes.chosen[r], likelihood[r], surprise[r], outcome[r])
        for r in np.array_split(dice.permutation(count), max(1, round(count / BATCH)))
    ]


def _regret(weights: Weights, lesson: Lesson, curiosity: float) -> Any:
    opinion = opinion_of(lesson.seen, weights, TRACED)
    shares = _log_shares(opinion.moves)
    ratio = anp.exp(shares[np.arange(len(lesson.chosen)), lesson.chosen] - lesson.likelihood)
    trusted = (getval(ratio) - 1) * np.sign(lesson.surprise) < TRUST
    gain = anp.sum(ratio * (lesson.surprise * trusted))
    variety = -anp.sum(anp.exp(shares) * shares)
    error = -anp.sum(lesson.outcome * _foresight(lesson.seen, opinion))
    return (error - gain - curiosity * variety) / BATCH


class Learner:
    """Follows the slope with Adam's steps."""

    def __init__(self, weights: Weights) -> None:
        self.weights = dict(weights)
        self._steps = 0
        self._mean = {name: np.zeros_like(weight) for name, weight in weights.items()}
        self._square = dict(self._mean)

    def learn(self, lesson: Lesson, pace: float, curiosity: float = CURIOSITY) -> None:
        self._steps += 1
        pace *= min(1, self._steps / 100)  # until the averages below mean something
        for name, slope in grad(_regret)(self.weights, lesson, curiosity).items():
            self._mean[name] = 0.9 * self._mean[name] + 0.1 * slope
            self._square[name] = 0.99 * self._square[name] + 0.01 * slope**2
            step = pace * self._mean[name] / (np.sqrt(self._square[name]) + 1e-6)
            self.weights[name] = (self.weights[name] - step).astype(np.float32)
