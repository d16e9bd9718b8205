import re
import sys
from functools import partial
from io import StringIO
from random import Random

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from games.bots.arena import Entrant, play_deal
from games.socartes.bots.expert import ExpertBot
from games.socartes.bots.features import features_of, move_numbered, number_of
from games.socartes.bots.policy import predict, tuned_weights, weights_file
from games.socartes.bots.tuning.ppo import ENTROPY_BONUS, Learner, batches_from
from games.socartes.bots.tuning.self_play import episodes_of, play_out
from games.socartes.bots.tuning.training import schedule
from games.socartes.management.commands import tune

OPTIONS = {"families": 5, "jokers": 3, "companions": ["A+1", "A+2", "C+1"]}


@pytest.mark.parametrize(("players", "size"), [(2, 6), (5, 6), (4, 3), (2, 4), (3, 5)])
def test_the_policy_is_offered_the_legal_moves_and_no_other(players, size):
    source = Random(players)
    [episode] = episodes_of(1, players, OPTIONS | {"family_size": size}, source)
    while state := episode.next_to_decide():
        offered = np.flatnonzero(features_of([state]).allowed[0]).tolist()
        legal = episode.game.legal()
        assert set(offered) == {number_of(move, state) for move in legal} - {None}
        assert {move_numbered(number, state) for number in offered} <= set(legal)
        episode.play(source.choice(legal))


@pytest.mark.slow
def test_a_batch_makes_the_moves_that_turned_out_well_likelier():
    rng, weights = np.random.default_rng(0), tuned_weights(6)
    episodes = episodes_of(4, 3, OPTIONS, Random(0))
    [batch] = batches_from(episodes, play_out(episodes, weights, rng), weights, rng)
    learner = Learner(weights)
    for _ in range(20):
        learner.learn(batch, learning_rate=1e-3, entropy_bonus=ENTROPY_BONUS)
    ratings = predict(batch.seen, learner.weights).moves
    shares = ratings - np.logaddexp.reduce(ratings, axis=1, keepdims=True)
    change = shares[np.arange(len(shares)), batch.chosen] - batch.log_probability
    assert np.corrcoef(change, batch.advantage)[0, 1] > 0.2


@pytest.mark.slow
def test_the_command_writes_weights_that_the_expert_can_play_with(tmp_path):
    output = tmp_path / "weights.npz"
    arguments = ["--rounds", "1", "--games", "8", "--output", output]
    call_command("tune", *arguments, stdout=(said := StringIO()))
    assert re.fullmatch(r"Round 1\. Wins: \d+% at a table of 2, .*\.\n", said.getvalue())
    weights = dict(np.load(output))
    assert {name: array.shape for name, array in weights.items()} == {
        name: array.shape for name, array in tuned_weights(6).items()
    }
    tuned = Entrant("tuned", partial(ExpertBot, weights=weights))
    for played in play_deal("socartes", [tuned, tuned], OPTIONS, seed=0, deal=0):
        assert sum(played.history.game.result.scores) == 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--rounds 0", "--rounds must be from 1 "),
        ("--family-size 7", "--family-size must be from 3 to 6"),
        ("--games 3", "--games must be from 4 "),
        ("--seed -1", "--seed must be from 0 "),
        ("--pace nan", "--pace must be above 0"),
        ("--start missing.npz", "Cannot read missing.npz"),
        ("--start notes.txt", "notes.txt does not hold the expert’s weights"),
        ("--start other.npz", "other.npz does not hold the expert’s weights"),
        ("--output missing/weights.npz", "Cannot write missing.weights.npz"),
    ],
)
def test_the_command_names_what_is_wrong(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("hello")
    np.savez("other.npz", other=np.zeros(2))
    with pytest.raises(CommandError, match=cause):
        call_command("tune", "--rounds=1", "--games=4", "--output=out.npz", *arguments.split())
    assert not (tmp_path / "out.npz").exists()


@pytest.mark.slow
def test_the_command_replaces_the_weights_of_its_family_size_only(tmp_path, monkeypatch):
    start = weights_file(6)
    monkeypatch.setattr(tune, "weights_file", lambda size: tmp_path / f"{size}.npz")
    call_command("tune", family_size=3, rounds=1, games=4, start=start, stdout=StringIO())
    assert [file.name for file in tmp_path.iterdir()] == ["3.npz"]


def test_a_round_is_played_at_one_family_size():
    assert {part.options["family_size"] for part in schedule(8, 4, Random(0))} == {4}


def test_the_command_says_when_autograd_is_missing(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "autograd", None)
    with pytest.raises(CommandError, match="pip install autograd"):
        call_command("tune", rounds=1, games=4, output=tmp_path / "weights.npz")
