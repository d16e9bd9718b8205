from dataclasses import astuple
from functools import cache
from math import sqrt
from statistics import fmean, stdev

import pytest

from games.rules.entries import Shuffle
from games.rules.history import History
from games.soft_poker.rules import SoftPoker, Stake, Take, Wait
from games.soft_poker.rules.cards import PACK
from tests.rules.dealing import poker_pack
from tests.soft_poker.coached import LEVELS, game_of, splits_of

VARIANTS = pytest.mark.parametrize("variant", ["down", "up"])


def split_of(table, final="TS", hands="9H 5C QD", waits=0, stake=3, variant="down"):
    """Seat 0 waits so often, then takes. The others take the first card."""
    history = History(SoftPoker.start(3, {"final_card": variant}))
    history = history.then(None, Shuffle(poker_pack(table, final, hands)))
    own = iter([Wait()] * waits)
    while (seat := history.game.to_move) is not None:
        if Take() in history.game.legal():
            history = history.then(seat, Take() if seat else next(own, Take()))
        else:
            history = history.then(seat, Stake(3 if seat else stake))
    return splits_of(history)[0]


def deal_around(card, *known):
    """Cards for the places that a test does not care about."""
    return [other for other in PACK if other != card and other not in known]


@cache
def rounds_of(level):
    return [split for seed in range(60) for split in splits_of(game_of(level, seed))]


def test_a_round_by_hand():
    points = split_of("4H 3C JS 8D 2S", final="6H").points
    # The pair is worth 7. Of the 50 other cards, 11 hearts take 3 off and 39 add 2.
    assert points.final == pytest.approx(-3 - (39 * 2 - 11 * 3) / 50)
    assert (round(points.ordinary), points.total) == (14, 4)
    assert points.cards < 0
    assert points.choices < 0
    assert split_of("QC 3C JS 8D 2S").points.choices > 5


@pytest.mark.parametrize("seed", range(12))
def test_the_parts_add_up_to_what_happened_for_every_seat(seed):
    history = game_of("random", seed)
    showdowns = [event for event in history.seen_by(None) if event["type"] == "showdown"]
    for seat in range(history.game.players):
        totals = [shown["totals"][seat] for shown in showdowns if shown["hands"][seat]]
        exact = splits_of(history, seat)
        for splits in (exact, [split.rounded() for split in exact]):
            assert [sum(astuple(split.points)) for split in splits] == pytest.approx(totals)
            chips = 20 + sum(sum(astuple(split.chips)) for split in splits)
            assert chips == pytest.approx(history.game.chips[seat])


@VARIANTS
@pytest.mark.parametrize("hand", ["9H", "KH", "AS"])
def test_over_every_final_card_its_luck_is_nil(hand, variant):
    lucks = []
    for final in PACK:
        if final != hand and (variant == "up" or final != "4H"):
            first, *others = ["4H", *deal_around(final, hand, "4H")][final == "4H" :]
            table, hands = " ".join([first, *others[:4]]), " ".join([hand, *others[4:6]])
            lucks.append(split_of(table, final, hands, variant=variant).points.final)
    assert fmean(lucks) == pytest.approx(0, abs=1e-9)


def test_over_every_next_card_its_luck_is_nil():
    lucks = []
    for card in deal_around("9H", "QC"):
        final, *others = deal_around(card, "9H", "QC")
        table, hands = " ".join(["QC", card, *others[:3]]), " ".join(["9H", *others[3:5]])
        lucks.append(split_of(table, final, hands, waits=1).points.cards)
    assert fmean(lucks) == pytest.approx(split_of("QC 3C JS 8D 2S").points.cards)


def test_decisions_do_not_depend_on_the_final_card_or_the_rivals_cards():
    splits = [
        split_of("QC 4H JS 8D 2S", final, hands, waits=1, stake=5)
        for final, hands in [("6H", "9H JD QD"), ("6C", "9H 2C 3C")]
    ]
    assert splits[0].chips.gain > 0 > splits[1].chips.gain
    for alike in (splits, [split.rounded() for split in splits]):
        assert len({(split.points.choices, split.chips.stakes) for split in alike}) == 1


def test_waiting_to_the_end_is_worth_the_same_whatever_the_last_card():
    good, bad = (split_of(f"QC JC TC QS {last}", waits=4, final="2S") for last in ("2H", "JS"))
    assert good.points.choices == bad.points.choices
    assert good.points.cards < bad.points.cards - 10


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_luck_averages_zero_whatever_the_skill(level):
    for part in ("cards", "final", "luck"):
        amounts = [getattr(split.points, part) for split in rounds_of(level)]
        assert abs(fmean(amounts)) < 3 * stdev(amounts) / sqrt(len(amounts))


@pytest.mark.slow
def test_whoever_follows_the_hints_misses_nothing():
    for split in rounds_of("expert"):
        assert (split.missed_points, split.missed_chips) == pytest.approx((0, 0), abs=1e-6)


@pytest.mark.slow
def test_decisions_order_the_levels():
    points = [fmean(split.points.choices for split in rounds_of(level)) for level in LEVELS]
    chips = [fmean(split.chips.stakes for split in rounds_of(level)) for level in LEVELS]
    assert chips == sorted(chips)
    random, easy, normal, expert = points
    assert random > easy > max(normal, expert)
    # Normal plays for the lowest total, and the expert gives a little of it up to stay in.
    assert expert == pytest.approx(normal, abs=0.5)
