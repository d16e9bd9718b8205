from random import Random

import pytest

from games.bots.soft_poker import NormalBot
from games.rules.soft_poker import Stake, Take, Wait
from tests.bots.playing import played_by


def choice(hand, turned, final=None, took=False):
    bot = NormalBot(0, 3, {}, Random(0))
    bot.see({"type": "round", "number": 1, "seats": [0, 1, 2], "table": 5, "final": final})
    bot.see({"type": "dealt", "seat": 0, "card": hand})
    for card in turned.split():
        bot.see({"type": "turned", "card": card})
    if took:
        bot.see({"type": "took", "seat": 0, "card": card, "forced": False})
    return bot.choose([Stake(chips) for chips in range(1, 6)] if took else [Take(), Wait()])


def test_normal_takes_a_lower_card_of_its_suit_and_refuses_a_queen_of_another():
    assert (choice("9H", "4H"), choice("9H", "QC")) == (Take(), Wait())


def test_normal_is_less_choosy_as_the_cards_run_out():
    assert (choice("5H", "3D"), choice("5H", "QC JC TC 3D")) == (Wait(), Take())


def test_normal_with_a_king_waits_for_an_ace():
    assert (choice("KH", "2H"), choice("KH", "AC")) == (Wait(), Take())


def test_normal_stakes_by_its_total_with_the_final_card_if_it_is_up():
    stakes = [choice("8H", "4H", final, took=True).chips for final in ("2H", None, "2C")]
    assert stakes == [5, 3, 2]
    assert choice("QH", "JC", took=True) == Stake(1)


@pytest.mark.parametrize("final_card", ["down", "up"])
def test_normal_beats_random_players(final_card):
    levels, options = ["random", "normal", "random"], {"final_card": final_card}
    results = [played_by("soft-poker", levels, seed, options).game.result for seed in range(300)]
    assert sum(result.places[1] == 1 for result in results) > 150  # an equal share is 100
    assert sum(result.scores[1] for result in results) > 22 * 300
