from random import Random

import pytest

from games.bots.tally import interval

# A deal's share of wins over four games, and the true share.
DEALS = {
    "independent games": (lambda source: sum(source.random() < 0.3 for _ in range(4)) / 4, 0.3),
    "games that all go one way": (lambda source: float(source.random() < 0.3), 0.3),
    "mostly the luck of the seat": (lambda source: source.choice([0, 1, 1, 1, 1, 2]) / 4, 0.25),
    "a near certainty": (lambda source: sum(source.random() < 0.97 for _ in range(4)) / 4, 0.97),
}


@pytest.mark.parametrize("deals", [10, 60])
@pytest.mark.parametrize("kind", DEALS)
def test_the_interval_holds_the_true_share_about_95_times_in_100(kind, deals):
    (deal, truth), source = DEALS[kind], Random(0)
    intervals = [interval([deal(source) for _ in range(deals)]) for _ in range(600)]
    held = sum(low <= truth <= high for low, high in intervals) / len(intervals)
    assert 0.93 <= held <= (0.98 if deals > 10 else 1)


def test_deals_with_no_spread_count_as_one_game_each():
    assert interval([1.0] * 10) == pytest.approx((0.722, 1), abs=1e-3)
    assert interval([0.0] * 10) == pytest.approx((0, 0.278), abs=1e-3)
    assert interval([0.5]) == pytest.approx((0.055, 0.945), abs=1e-3)
