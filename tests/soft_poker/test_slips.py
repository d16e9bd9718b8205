from statistics import fmean

import pytest

from games.rules.entries import Shuffle
from games.soft_poker.rules import Stake, Take, Wait
from tests.coach.helpers import coach_of, hint_at, slip_of
from tests.rules.dealing import poker_pack
from tests.soft_poker.coached import LEVELS, blames_in, game_of
from tests.soft_poker.test_coach import BAD, GOOD, round_of

TAKES = [Take()] * 3


def then(history, *entries):
    for entry in entries:
        history = history.then(history.game.to_move, entry)
    return history


def cost_of(history, move):
    return coach_of(history).judge(move, history.game.legal()).cost


def staking_last(table, hand, *stakes):
    return round_of(table, *TAKES, *map(Stake, stakes), hands=f"7S 8C {hand}")


def test_passing_a_better_pair_is_a_slip_whatever_came_next():
    slips = {slip_of(round_of(table), Wait()) for table in (GOOD, "4H 2H JS 8D 2S")}
    [(title, words)] = slips
    assert (title, words[:30]) == ("A better pair", "Here you pass the 4 of hearts.")
    assert slip_of(round_of(GOOD), Take()) is None


def test_taking_a_poor_card_early_is_a_slip():
    assert slip_of(round_of(BAD), Take())[0] == "Taken too soon"
    assert slip_of(round_of(BAD), Wait()) is None


def test_staking_1_on_a_total_of_4_and_then_5_on_23_are_both_slips():
    first = round_of("6H 3C JS 8D 2S", *TAKES, hands="2H 5C QD")
    assert slip_of(first, Stake(1))[0] == "Too low a stake"
    shown = then(first, Stake(1), Stake(3), Stake(3))
    assert shown.events[-1].in_full()["totals"][0] == 4

    deal = Shuffle(poker_pack("8C 4H JS 8D", "TS", "3C 9H"))
    second = then(shown, deal, Take(), Take(), Stake(2))
    assert slip_of(second, Stake(5))[0] == "Too high a stake"
    assert then(second, Stake(5)).events[-1].in_full()["totals"][0] == 23


def test_a_slip_in_staking_gives_the_hints_reason():
    history = staking_last(GOOD, "2H", 4, 4)
    move, _advice, why = hint_at(history)
    assert move == Stake(4)
    words = f"Here you stake 1 chip, and I would stake 4 chips. {why}"
    assert slip_of(history, Stake(1)) == ("Too low a stake", words)


@pytest.mark.parametrize(("table", "hand"), [(GOOD, "2H"), (BAD, "JH")])
def test_no_stake_is_a_slip_when_the_rivals_stakes_leave_it_nothing_to_change(table, hand):
    history = staking_last(table, hand, 1, 1)
    assert not any(slip_of(history, stake) for stake in history.game.legal())


def test_no_stake_is_a_slip_when_the_chances_are_about_even():
    history = round_of("AS 3C JS 8D 2S", *TAKES, hands="5H 5C QD")
    assert not any(slip_of(history, stake) for stake in history.game.legal())


def test_a_stake_is_judged_alike_whatever_the_secret_cards():
    slips = {
        slip_of(round_of(BAD, *TAKES, hands=f"JH {rivals}", final=final), Stake(5))
        for rivals, final in [("2C 3C", "TS"), ("QH QD", "2H")]  # it loses, and it wins
    }
    assert [title for title, _words in slips] == ["Too high a stake"]


def test_stakes_and_cards_rank_on_one_scale():
    small, large = (cost_of(staking_last(GOOD, "2H", n, n), Stake(1)) for n in (2, 5))
    assert 0 < small < cost_of(round_of(BAD), Take()) < 1
    assert cost_of(round_of(GOOD), Wait()) < large < 1


@pytest.mark.slow
def test_the_careless_are_blamed_often_and_whoever_follows_the_hints_never():
    games = {level: [blames_in(game_of(level, seed)) for seed in range(24)] for level in LEVELS}
    for kind in ("cards", "stakes"):
        share = {
            level: fmean(blamed for game in games[level] for blamed in game[kind])
            for level in LEVELS
        }
        assert share["expert"] == 0
        assert share["normal"] < 0.05 < 0.1 < share["easy"]
        assert share["random"] > 0.25
