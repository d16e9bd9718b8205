import subprocess
import sys
from functools import partial
from random import Random

import numpy as np
import pytest

from games.bots.arena import Entrant, play_deal
from games.socartes.bots import ExpertBot
from games.socartes.bots.features import features_of, move_numbered, number_of
from games.socartes.bots.policy import opinion_of, tuned_weights
from games.socartes.bots.tuning.ppo import Learner, lessons_from
from games.socartes.bots.tuning.self_play import bouts_of, play_out

OPTIONS = {"families": 5, "jokers": 3, "companions": ["A+1", "A+2", "C+1"]}


@pytest.mark.parametrize("players", [2, 5])
def test_the_policy_is_offered_the_legal_moves_and_no_other(players):
    source = Random(players)
    [bout] = bouts_of(1, players, OPTIONS, source)
    while mind := bout.next_to_think():
        offered = np.flatnonzero(features_of([mind]).allowed[0]).tolist()
        legal = bout.game.legal()
        assert set(offered) == {number_of(move, mind.seat, players) for move in legal} - {None}
        assert {move_numbered(number, mind) for number in offered} <= set(legal)
        bout.play(source.choice(legal))


def test_a_lesson_makes_the_moves_that_turned_out_well_likelier():
    dice, weights = np.random.default_rng(0), tuned_weights()
    bouts = bouts_of(4, 3, OPTIONS, Random(0))
    [lesson] = lessons_from(bouts, play_out(bouts, weights, dice), weights, dice)
    learner = Learner(weights)
    for _ in range(20):
        learner.learn(lesson, pace=1e-3)
    ratings = opinion_of(lesson.seen, learner.weights).moves
    shares = ratings - np.logaddexp.reduce(ratings, axis=1, keepdims=True)
    change = shares[np.arange(len(shares)), lesson.chosen] - lesson.likelihood
    assert np.corrcoef(change, lesson.surprise)[0, 1] > 0.2


def test_the_command_writes_weights_that_the_expert_can_play_with(tmp_path):
    output = tmp_path / "weights.npz"
    arguments = ["--rounds", "1", "--games", "8", "--output", output]
    subprocess.run([sys.executable, "-m", "games.socartes.bots.tuning", *arguments], check=True)
    weights = dict(np.load(output))
    assert {name: array.shape for name, array in weights.items()} == {
        name: array.shape for name, array in tuned_weights().items()
    }
    pupil = Entrant("pupil", partial(ExpertBot, weights=weights))
    for played in play_deal("socartes", [pupil, pupil], OPTIONS, seed=0, deal=0):
        assert sum(played.history.game.result.scores) == 5
