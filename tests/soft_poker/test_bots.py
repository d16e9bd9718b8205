from itertools import product
from random import Random
from statistics import fmean

import numpy as np
import pytest

from benchmarks.stopper import Stopper, worth_of_waiting
from games.soft_poker.bots import BOTS
from games.soft_poker.bots.choosing import weigh_choice
from games.soft_poker.bots.levels import EasyBot, ExpertBot, NormalBot
from games.soft_poker.bots.staking import weigh_stakes
from games.soft_poker.bots.totals import PLACE, final_effects, pair_values
from games.soft_poker.rules import Stake, Take, Wait
from games.soft_poker.rules.cards import PACK
from games.soft_poker.rules.scoring import total
from tests.bots.playing import played_by


def deal(bot, hand, story, players=3, final=None):
    """Tells seat 0, who speaks last, a round: `4H` is turned, `1:take`, `2:wait`, `1:5` staked."""
    seats, table = [*range(1, players), 0], min(players + 2, 5)
    bot.see({"type": "round", "number": 6 - table, "seats": seats, "table": table, "final": final})
    bot.see({"type": "dealt", "seat": 0, "card": hand})
    for word in story.split():
        seat, _, said = word.partition(":")
        if not said:
            card = word
            bot.see({"type": "turned", "card": card})
        elif said == "take":
            bot.see({"type": "took", "seat": int(seat), "card": card, "forced": False})
        elif said == "wait":
            bot.see({"type": "waited", "seat": int(seat)})
        else:
            bot.see({"type": "staked", "seat": int(seat), "chips": int(said)})
    return bot


def choice(level, hand, story, seed=0, **table):
    bot = deal(level(0, 3, {}, Random(seed)), hand, story, **table)
    paired = "0:take" in story
    return bot.choose([Stake(chips) for chips in range(1, 6)] if paired else [Take(), Wait()])


def tracked(hand, story, **table):
    return deal(ExpertBot(0, 3, {}, Random(0)), hand, story, **table).tracker


def easy_takes(hand, story):
    return fmean(choice(EasyBot, hand, story, seed) == Take() for seed in range(100))


def share_won(level, others, games, **options):
    levels = [others, level, others]
    results = [played_by("soft-poker", levels, seed, options).game.result for seed in range(games)]
    return fmean(result.places[1] == 1 for result in results)


def test_the_levels_go_from_easy_to_expert_and_then_random():
    assert list(BOTS) == ["easy", "normal", "expert", "random"]


def test_easy_likes_its_suit_but_sometimes_forgets_it():
    assert 0.5 < easy_takes("9H", "JH") < 0.9


def test_easy_takes_any_small_card_and_never_a_big_one_of_another_suit():
    assert (easy_takes("9H", "2C"), easy_takes("9H", "QD QS QC TC")) == (1, 0)


def test_easy_grows_impatient():
    assert easy_takes("9H", "7C") < easy_takes("9H", "QC 7C") < easy_takes("9H", "QC 1:take 7C")


def test_easy_stakes_more_after_winning_a_round():
    def stake_after(winner):
        bot = deal(EasyBot(0, 3, {}, Random(0)), "9H", "")
        shown = {"final": "2C", "hands": ["9H", "2S", "3S"], "chips": [20] * 3}
        bot.see({"type": "showdown", "winner": winner, **shown})
        return deal(bot, "9H", "4H 0:take", players=2).choose([]).chips

    assert stake_after(winner=0) > stake_after(winner=1)


@pytest.mark.parametrize("level", [NormalBot, Stopper, ExpertBot])
def test_reasoning_takes_a_lower_card_of_its_suit_and_refuses_a_queen_of_another(level):
    assert (choice(level, "9H", "4H"), choice(level, "9H", "QC")) == (Take(), Wait())


@pytest.mark.parametrize("level", [NormalBot, Stopper, ExpertBot])
def test_reasoning_with_a_king_waits_for_an_ace(level):
    assert (choice(level, "KH", "2H"), choice(level, "KH", "AC")) == (Wait(), Take())


def test_normal_is_less_choosy_as_the_cards_run_out():
    assert choice(NormalBot, "5H", "3D") == Wait()
    assert choice(NormalBot, "5H", "QC JC TC 3D") == Take()


def test_normal_forgets_the_cards_that_went_by_and_stopper_does_not():
    def takes(level, gone):
        return [choice(level, "5H", f"{gone} {card}") for card in PACK if card[1] in "SD"]

    assert takes(NormalBot, "2H 3H 4H") == takes(NormalBot, "QC JC TC")
    assert takes(Stopper, "2H 3H 4H") != takes(Stopper, "QC JC TC")


def test_normal_stakes_by_its_total_with_the_final_card_if_it_is_up():
    stakes = [choice(NormalBot, "8H", "4H 0:take", final=f).chips for f in ("2H", None, "2C")]
    assert stakes == [5, 3, 2]
    assert choice(NormalBot, "QH", "JC 0:take") == Stake(1)


@pytest.mark.parametrize("to_come", [1, 2, 3, 4])
def test_stopper_values_waiting_as_a_search_of_every_draw_does(to_come):
    def searched(pack, left):
        rests = [pack[:n] + pack[n + 1 :] for n in range(len(pack))]
        later = [searched(rest, left - 1) if left > 1 else np.inf for rest in rests]
        return fmean(map(min, pack, later))

    worth = worth_of_waiting(np.array([3, 5, 9, 15]), np.array([1, 2, 3, 1]), to_come)
    assert worth == pytest.approx(searched([3, 5, 5, 9, 9, 9, 15], to_come))


def test_the_tables_give_the_totals_of_the_rules():
    for hand, table, final in product(PACK, PACK[::3], PACK[::5]):
        tabled = pair_values()[PLACE[hand], PLACE[table]]
        tabled += final_effects()[PLACE[hand], PLACE[final]]
        assert tabled == total(hand, table, final)


def test_expert_gambles_when_a_fair_pair_would_lose_to_a_rival_who_took_early():
    story = "2D 1:take 0:wait QC 0:wait 3D"
    assert choice(Stopper, "9H", story, players=2) == Take()
    assert choice(ExpertBot, "9H", story, players=2) == Wait()


def test_expert_settles_for_a_fair_pair_when_the_final_card_favours_it():
    story = "QC 1:take 2:wait 0:wait JD 2:wait 0:wait TS 2:wait 0:wait 3C 2:wait"
    assert choice(Stopper, "5H", story, final="8H") == Wait()
    assert choice(ExpertBot, "5H", story, final="8H") == Take()
    assert choice(ExpertBot, "5H", story, final="8D") == Wait()


def test_a_rival_who_takes_a_big_card_probably_holds_its_suit_and_one_who_refuses_does_not():
    tracker = tracked("5H", "JD 1:take 2:wait")
    diamonds = [PLACE[card] for card in PACK if card[1] == "D"]
    assert tracker.belief(1)[:, diamonds].sum() > 0.55
    assert tracker.belief(2)[:, diamonds].sum() < 0.15


def test_no_rival_is_thought_to_hold_a_card_that_was_seen():
    belief = tracked("5H", "JD 1:take", final="2C").belief(1)
    assert not belief[:, [PLACE["5H"], PLACE["JD"], PLACE["2C"]]].any()


def test_a_showdown_tells_a_careless_rival_from_a_careful_one():
    bot = deal(ExpertBot(0, 3, {}, Random(0)), "5H", "JD 1:take 2:take 0:take")
    bot.see({"type": "showdown", "final": "2C", "hands": ["5H", "3D", "9S"], "chips": [20] * 3})
    tracker = deal(bot, "5H", "").tracker
    careful = [tracker.belief(rival)[0].sum() for rival in (1, 2)]
    assert careful[0] > 0.5 > 0.1 > careful[1]


@pytest.mark.parametrize(("hand", "final"), [("7H", None), ("KS", None), ("7H", "3D")])
def test_the_chance_of_winning_a_duel_is_that_of_a_count_by_the_rules(hand, final):
    tracker = tracked(hand, "4D 1:take", players=2, final=final)
    unseen, held = tracker.view.round.unseen, tracker.belief(1).sum(axis=0)

    def wins(theirs, last):
        mine = (total(hand, "4D", last), PLACE[hand])
        return mine < (total(theirs, "4D", last), PLACE[theirs])

    finals = [final] if final else unseen
    counted = sum(
        held[PLACE[theirs]] * fmean(wins(theirs, last) for last in finals if last != theirs)
        for theirs in unseen
    )
    assert weigh_choice(tracker).take.wins_round == pytest.approx(counted, abs=0.01)
    tracker.see({"type": "took", "seat": 0, "card": "4D", "forced": False})
    assert weigh_stakes(tracker).wins_round == pytest.approx(counted)


def test_waiting_for_the_last_card_expects_the_mean_of_the_unseen_totals():
    tracker = tracked("7H", "QC JC TC 4D", final="2H")
    weighed = weigh_choice(tracker)
    assert weighed.take.total == total("7H", "4D", "2H")
    assert weighed.wait.total == pytest.approx(
        fmean(total("7H", card, "2H") for card in tracker.view.round.unseen)
    )


def test_whoever_survives_a_duel_wins_it():
    duel = weigh_choice(tracked("7H", "4D", players=2)).wait
    assert 1 - duel.eliminated == pytest.approx(duel.wins_round)


def test_expert_stakes_by_its_chances():
    story = "2H 1:take 2:take 0:take"
    assert [choice(ExpertBot, hand, story) for hand in ("3H", "QC")] == [Stake(5), Stake(1)]


def test_a_sure_winner_expects_the_smaller_stake_from_each_rival():
    sure = weigh_stakes(tracked("3H", "2H 0:take KC 1:take 2:take 1:2 2:4", final="9H"))
    assert sure.chips == pytest.approx({1: 2, 2: 4, 3: 5, 4: 6, 5: 6})
    assert sure.best == Stake(4)


def test_a_high_stake_before_it_makes_expert_less_sure():
    def chance(staked):
        return weigh_stakes(tracked("6H", f"4H 1:take 0:take 1:{staked}", players=2)).wins_round

    assert chance(staked=5) < chance(staked=1)


@pytest.mark.parametrize("final_card", ["down", "up"])
def test_four_experts_play_a_whole_game_and_its_seed_repeats_it(final_card):
    first, again = (
        played_by("soft-poker", ["expert"] * 4, 1, {"final_card": final_card}) for _ in range(2)
    )
    assert first.game == again.game


def test_easy_beats_random_players_and_loses_to_normal_ones():
    assert share_won("easy", "random", 300) > 0.4
    assert share_won("easy", "normal", 200) < 0.3


@pytest.mark.parametrize("final_card", ["down", "up"])
def test_normal_beats_random_players(final_card):
    levels, options = ["random", "normal", "random"], {"final_card": final_card}
    results = [played_by("soft-poker", levels, seed, options).game.result for seed in range(300)]
    assert sum(result.places[1] == 1 for result in results) > 150  # an equal share is 100
    assert sum(result.scores[1] for result in results) > 22 * 300


def test_expert_beats_random_players():
    assert share_won("expert", "random", 80) > 0.45
