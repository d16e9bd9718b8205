from random import Random

import pytest

from games.bots import LEVELS
from games.bots.socartes import NormalBot
from games.rules.socartes import Ask
from tests.bots.playing import played_by

OPTIONS = {"families": 5, "jokers": 2, "companions": ["A+1", "B+1"]}


def game_between(levels, seed, options=OPTIONS):
    return played_by("socartes", levels, seed, options)


def listening_bot(seed):
    bot = NormalBot(0, 4, {"families": 10}, Random(seed))
    bot.see({"type": "dealt", "seat": 0, "cards": ["A1", "B1", "C1", "D1", "E1", "F1"]})
    for seat in (1, 2, 3):
        bot.see({"type": "dealt", "seat": seat, "cards": None})
    bot.see({"type": "asked", "seat": 2, "target": 1, "card": "A2", "hit": True})
    return bot


@pytest.mark.parametrize("level", LEVELS["socartes"])
def test_every_level_plays_a_whole_game(level):
    assert sum(game_between([level, "normal", level], seed=1).game.result.scores) == 5


def test_normal_asks_for_a_card_that_it_saw_change_hands():
    legal = [Ask(target, card) for target in (1, 2, 3) for card in ("A2", "A3", "B2")]
    assert {listening_bot(seed).choose(legal) for seed in range(20)} == {Ask(2, "A2")}


def test_normal_forgets():
    choices = set()
    for seed in range(40):
        bot = listening_bot(seed)
        for card in ("B2", "B3", "C2", "C3", "D2", "D3", "E2", "E3"):
            bot.see({"type": "asked", "seat": 3, "target": 1, "card": card, "hit": False})
        choices.add(bot.choose([Ask(target, "A2") for target in (1, 2, 3)]))
    assert len(choices) > 1


def test_normal_beats_random_players():
    games = (game_between(["random", "random", "normal"], seed) for seed in range(30))
    assert sum(history.game.result.places[2] == 1 for history in games) >= 27


def test_normal_bots_do_not_go_round_in_circles():
    games = (game_between(["normal"] * 4, seed, {"families": 4}) for seed in range(100))
    assert max(history.version for history in games) < 250
