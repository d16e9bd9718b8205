from collections import Counter
from itertools import combinations
from math import comb

import pytest

from games.tournaments.pairing import Sizes, mixed_schedule, split

# The most rounds known with no rematch (OEIS A107431, CSPLib problem 10), by table size.
RECORDS = {
    3: {9: 4, 12: 4, 15: 7, 18: 8, 21: 10, 24: 11, 27: 13, 30: 14},
    4: {16: 5, 20: 5, 24: 7, 28: 9, 32: 10, 36: 11, 40: 13, 64: 21},
}
PROMISED = [
    (16, 4, 5),
    (20, 4, 5),
    (24, 4, 6),
    (28, 4, 7),
    (32, 4, 7),
    (15, 3, 7),
    (18, 3, 7),
    (21, 3, 8),
    (64, 4, 8),
]
OUT_OF_REACH = {(30, 3), (32, 4)}


def three_quarters(players, size):
    """Of the record for the nearest field, or the larger of two that are as near."""
    _, record = max((-abs(known - players), rounds) for known, rounds in RECORDS[size].items())
    return record * 3 // 4


def pairs(played):
    return [pair for table in played.tables for pair in combinations(sorted(table), 2)]


def meetings(rounds):
    return Counter(pair for played in rounds for pair in pairs(played))


def rounds_without_rematch(rounds):
    met = set()
    for number, played in enumerate(rounds):
        if met.intersection(pairs(played)):
            return number
        met.update(pairs(played))
    return len(rounds)


def first_seats(rounds):
    return Counter(table[0] for played in rounds for table in played.tables)


def smaller_tables(rounds):
    return Counter(
        player
        for played in rounds
        for table in played.tables
        if len(table) < max(map(len, played.tables))
        for player in table
    )


def spread(counts, field):
    return max(counts[player] for player in field) - min(counts[player] for player in field)


def check_round(played, field, sizes):
    resting = [] if played.bye is None else [played.bye]
    assert sorted([*sum(played.tables, ()), *resting]) == sorted(field)
    assert sorted(map(len, played.tables), reverse=True) == list(split(len(field), sizes))


def scheduled(players, size, rounds):
    sizes = Sizes(size, 2, size)
    schedule = mixed_schedule(players, sizes, rounds)
    assert len(schedule) == rounds
    for played in schedule:
        check_round(played, range(players), sizes)
    return schedule


@pytest.mark.parametrize(("players", "size", "rounds"), PROMISED)
def test_nobody_meets_twice_in_the_promised_schedules(players, size, rounds):
    assert rounds_without_rematch(scheduled(players, size, rounds)) == rounds


@pytest.mark.parametrize(
    ("players", "size"), [(n, size) for size in RECORDS for n in RECORDS[size]]
)
def test_the_records_are_reached_or_missed_by_one_round(players, size):
    rounds = RECORDS[size][players] - ((players, size) in OUT_OF_REACH)
    assert rounds_without_rematch(scheduled(players, size, rounds)) == rounds


@pytest.mark.parametrize(
    ("players", "size"),
    [(9, 3), (16, 4), (25, 5), (27, 3), (49, 7), (64, 4), (64, 8), (81, 3), (81, 9), (125, 5)],
)
def test_everybody_meets_once_in_a_full_schedule(players, size):
    met = meetings(scheduled(players, size, (players - 1) // (size - 1)))
    assert len(met) == met.total() == comb(players, 2)


@pytest.mark.parametrize("players", [2, 3, 4, 7, 10, 31, 64])
def test_tables_of_two_are_a_round_robin(players):
    schedule = scheduled(players, 2, players - 1 + players % 2)
    met = meetings(schedule)
    assert len(met) == met.total() == comb(players, 2)
    assert spread(Counter(played.bye for played in schedule), range(players)) == 0
    assert spread(first_seats(schedule), range(players)) <= 1


def test_with_bots_the_odd_one_out_has_a_table_alone():
    schedule = mixed_schedule(5, Sizes(2, 1, 6), 5)
    assert rounds_without_rematch(schedule) == 5
    assert smaller_tables(schedule) == Counter(range(5))


# With fewer than four tables, a table of four holds a rematch from the second round.
@pytest.mark.parametrize(("size", "fewest"), [(3, 8), (4, 13)])
def test_any_field_goes_three_quarters_of_the_nearest_record(size, fewest):
    for players in range(fewest, 65):
        rounds = three_quarters(players, size)
        schedule = scheduled(players, size, rounds)
        assert rounds_without_rematch(schedule) == rounds, players
        assert spread(first_seats(schedule), range(players)) <= 1, players
        assert spread(smaller_tables(schedule), range(players)) <= size - 1, players


@pytest.mark.parametrize(
    ("players", "size", "rounds"), [(29, 5, 6), (38, 5, 8), (40, 6, 7), (60, 6, 6), (999, 6, 8)]
)
def test_larger_tables_avoid_rematches_too(players, size, rounds):
    assert rounds_without_rematch(scheduled(players, size, rounds)) == rounds


@pytest.mark.parametrize(("players", "size", "possible"), [(16, 4, 5), (18, 3, 8), (23, 4, 7)])
def test_too_many_rounds_begin_with_no_rematch(players, size, possible):
    assert rounds_without_rematch(scheduled(players, size, 20)) == possible


@pytest.mark.parametrize(("players", "size", "rounds"), [(16, 4, 12), (8, 4, 7), (12, 4, 6)])
def test_rematches_that_must_be_are_spread_out(players, size, rounds):
    met = meetings(scheduled(players, size, rounds))
    assert max(met.values()) <= met.total() // comb(players, 2) + 2


def test_five_at_tables_of_three_or_four_sit_out_in_turn():
    assert {played.bye for played in mixed_schedule(5, Sizes(4, 3, 4), 5)} == set(range(5))


def test_a_caller_cannot_spoil_the_next_schedule():
    scheduled(9, 3, 4).clear()
    assert scheduled(9, 3, 4)
