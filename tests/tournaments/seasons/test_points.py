"""A season's points and standings, with no database."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.tournaments.seasons.points import (
    Result,
    Tie,
    counted_of,
    points_in_field,
    season_standings,
)


def season(*points_by_person):
    """Each person's points by tournament, with None for an absence. From 90, it is a win."""
    return [
        {n: Result(1 if p >= 90 else 2, p) for n, p in enumerate(tournament) if p is not None}
        for tournament in zip(*points_by_person, strict=True)
    ]


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([], []),
        ([1], [50]),
        ([1, 2], [67, 33]),
        ([1, 1], [50, 50]),
        ([3, 1, 2], [25, 75, 50]),
        ([1, 2, 2, 4], [80, 50, 50, 20]),
        (range(1, 8), [88, 75, 63, 50, 38, 25, 13]),
        (range(1, 10), [90, 80, 70, 60, 50, 40, 30, 20, 10]),
    ],
)
def test_points_are_spread_over_the_field(places, points):
    assert points_in_field(places) == points


def test_the_last_of_the_largest_field_still_earns_a_point():
    points = points_in_field(range(1, 1001))
    assert (points[0], points[-1]) == (100, 1)


def test_a_third_of_the_results_count_unless_the_organiser_chose():
    assert [counted_of(played) for played in range(12)] == [0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4]
    assert [counted_of(played, best=3) for played in range(6)] == [0, 1, 2, 3, 3, 3]


def test_two_good_results_beat_four_fair_ones():
    first, second = season_standings(season([60, 50, 70, 60], [None, 80, None, 75]), best=2)
    assert (first.entrant, first.total, first.dropped) == (1, 155, frozenset())
    assert (second.total, second.dropped) == (130, {1, 3})
    assert (first.places, second.places) == ((None, 2, 2, 1), (1, 1, 1, 2))


@pytest.mark.parametrize(
    ("ahead", "behind", "tie"),
    [
        ([90, 10, None], [89, 11, 11], Tie.WINS),
        ([70, 30, None], [50, 50, 50], Tie.BEST),
        ([70, 30, 20], [30, 70, 10], Tie.DROPPED),
        ([70, 30, 1], [30, 70, None], Tie.DROPPED),
    ],
)
def test_equal_totals_say_what_parted_them(ahead, behind, tie):
    rows = season_standings(season(behind, ahead, [5, 5, 5]), best=2)
    assert [(r.entrant, r.place, r.tie_breaks) for r in rows] == [
        (1, 1, (tie,)),
        (0, 2, (tie,)),
        (2, 3, ()),
    ]


def test_those_level_on_everything_share_a_place():
    rows = season_standings(season([70, 30], [30, 70], [10, 10]))
    assert [(row.place, row.tie_breaks) for row in rows] == [(1, ()), (1, ()), (3, ())]


@given(
    st.lists(st.lists(st.none() | st.integers(1, 100), min_size=8, max_size=8), min_size=1),
    st.none() | st.integers(1, 9),
)
def test_a_total_is_what_is_not_dropped_and_never_falls(points, best):
    tournaments, before = season(*points), {}
    whole = {row.entrant: row for row in season_standings(tournaments, best)}
    for played in range(1, len(tournaments) + 1):
        for row in season_standings(tournaments[:played], best):
            kept = [r.points for i, r in enumerate(row.results) if r and i not in row.dropped]
            assert before.get(row.entrant, 0) <= row.total == sum(kept)
            assert len(kept) <= counted_of(played, best)
            assert whole[row.entrant].places[played - 1] == row.place
            before[row.entrant] = row.total
