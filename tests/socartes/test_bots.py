from random import Random
from statistics import fmean

import pytest

from games.registry import GAMES
from games.rules.families import FAMILY_SIZES
from games.socartes.bots.normal import NormalBot
from games.socartes.rules import Ask
from tests.bots.playing import played_by
from tests.socartes.bot_games import scripted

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


@pytest.mark.parametrize("level", GAMES["socartes"].bots)
@pytest.mark.parametrize("size", FAMILY_SIZES)
def test_every_level_plays_a_whole_game(level, size):
    history = game_between([level, "normal", level], 1, OPTIONS | {"family_size": size})
    assert sum(history.game.result.scores) == 5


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


@pytest.mark.parametrize("level", ["easy", "normal", "expert"])
def test_bots_do_not_drag_a_game_out(level):
    lengths = [game_between([level] * 4, seed, {"families": 4}).version for seed in range(30)]
    assert max(lengths) < 250
    assert sum(lengths) < 80 * len(lengths)


@pytest.mark.parametrize(("level", "below"), [("normal", "easy"), ("expert", "normal")])
def test_each_level_beats_the_one_below(level, below):
    games = (game_between([below, below, level], seed, {"families": 5}) for seed in range(60))
    assert sum(history.game.result.places[2] == 1 for history in games) >= 28  # 20 is its share


@pytest.mark.parametrize(("size", "games"), [(3, 150), (4, 50), (5, 25)])
def test_expert_beats_normal_with_smaller_families(size, games):
    options = {"families": 7, "family_size": size}
    played = (game_between(["normal"] * 3 + ["expert"], seed, options) for seed in range(games))
    assert (
        fmean(history.game.result.places[3] == 1 for history in played) > 0.3
    )  # 0.25 is its share


def choices_of(level, history, tries=40):
    game, choices = history.game, []
    for seed in range(tries):
        bot = GAMES["socartes"].bots[level](
            game.to_move, game.players, {"families": 4}, Random(seed)
        )
        for event in history.seen_by(bot.seat):
            bot.see(event)
        choices.append(bot.choose(game.legal()))
    return choices


HANDS = ["A1 A2 B1 B2 C1 C2", "A3 B3 B4 C3 D1 D2", "A4 B5 C4 C5 D3 D4"]


def test_easy_takes_back_what_was_just_taken_from_it():
    history = scripted(HANDS, Ask(1, "A5"), Ask(2, "A5"), Ask(0, "C1"), Ask(1, "B6"), stock="D5 D6")
    assert set(choices_of("easy", history)) == {Ask(2, "C1")}


def test_easy_sometimes_misses_what_the_others_say_to_each_other():
    history = scripted(HANDS, Ask(1, "A5"), Ask(2, "A5"), Ask(1, "B3"), Ask(1, "C6"), stock="D5 D6")
    assert 5 < choices_of("easy", history).count(Ask(2, "B3")) < 35
    assert set(choices_of("normal", history)) == {Ask(2, "B3")}


def test_expert_finishes_a_family_whose_last_card_it_has_deduced():
    hands = ["A1 A2 A3 A4 A5 B1", "B2 B3 B4 C3 D1 D2", "C1 B5 C4 C5 D3 D4", "A6 B6 C2 C6 D5 D6"]
    misses = [Ask(1, "A6"), Ask(2, "B6"), Ask(3, "B2"), Ask(0, "C1")]
    history = scripted(hands, *misses, Ask(2, "A6"), *misses[1:])
    assert set(choices_of("expert", history, tries=3)) == {Ask(3, "A6")}


def test_expert_does_not_betray_its_hand_by_the_order_of_its_requests():
    choices = choices_of("expert", scripted(HANDS))
    assert len({move.card for move in choices}) >= 4
