from collections import Counter
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.tournaments.pairing import (
    Round,
    Sizes,
    mixed_schedule,
    pair_final,
    pair_knockout,
    pair_mixed,
    pair_swiss,
    split,
)
from tests.tournaments.test_pairing_schedule import (
    check_round,
    first_seats,
    meetings,
    pairs,
    rounds_without_rematch,
    smaller_tables,
    spread,
)

TWOS, FOURS, POKER = Sizes(2, 2, 6), Sizes(4, 2, 6), Sizes(4, 3, 4)
ALL_SIZES = [
    *(Sizes(usual, smallest, 6) for usual in range(2, 7) for smallest in (2, 1)),
    Sizes(3, 3, 4),
    POKER,
]


class Tournament(NamedTuple):
    entrants: int
    sizes: Sizes
    rounds: int
    changes: int  # at most this many leave, and this many enter, after each round
    seed: int


def tournaments(most_changes=3):
    changes = st.integers(0, most_changes)
    entrants = st.integers(2, 20) | st.integers(2, 200)
    every = st.builds(
        Tournament, entrants, st.sampled_from(ALL_SIZES), st.integers(2, 8), changes, st.integers()
    )
    return every.filter(lambda tournament: tournament.entrants >= tournament.sizes.smallest)


def play(style, tournament):
    """Each round, with the standings and the rounds before it. Results are random."""
    source, sizes, past = Random(tournament.seed), tournament.sizes, []
    newcomers = source.sample(range(-500, 500), 300)
    points = {newcomers.pop(): 0.0 for _ in range(tournament.entrants)}
    for _ in range(tournament.rounds):
        standings = dict(sorted(points.items(), key=lambda line: -line[1]))
        if style == "mixed":
            played = pair_mixed(list(points), past, sizes, tournament.rounds)
        elif style == "swiss":
            played = pair_swiss(standings, past, sizes)
        else:
            played = pair_knockout(list(standings), past, sizes)
        yield played, standings, past
        past = [*past, played]
        for table in played.tables:
            for beaten, player in enumerate(source.sample(table, len(table))):
                points[player] += 6 * beaten / max(len(table) - 1, 1)
        leaving = min(source.randint(0, tournament.changes), len(points) - sizes.smallest)
        for player in source.sample(list(points), leaving):
            del points[player]
        points |= {newcomers.pop(): 0.0 for _ in range(source.randint(0, tournament.changes))}


def rematches(played, past):
    return sum(map(meetings(past).__getitem__, pairs(played)))


def is_roomy(field, sizes, past):
    """Whether there are plenty of tables, and nobody can have met a quarter of the field."""
    shape = split(len(field), sizes)
    return len(shape) >= 2 * shape[0] and 4 * len(past) * (shape[0] - 1) < len(field)


def companies(played):
    return [set(table) for table in played.tables]


@pytest.mark.parametrize(
    ("entrants", "sizes", "shape"),
    [
        (10, FOURS, (4, 3, 3)),
        (5, FOURS, (3, 2)),
        (2, FOURS, (2,)),
        (7, Sizes(3, 3, 4), (4, 3)),
        (5, POKER, (4,)),
        (5, Sizes(3, 3, 4), (4,)),
        (7, TWOS, (2, 2, 2)),
        (3, Sizes(2, 1, 6), (2, 1)),
        (1, Sizes(4, 1, 4), (1,)),
    ],
)
def test_tables_are_as_few_and_as_even_as_the_sizes_allow(entrants, sizes, shape):
    assert split(entrants, sizes) == shape


@pytest.mark.parametrize(("entrants", "sizes"), [(2, POKER), (1, TWOS), (0, Sizes(4, 1, 4))])
def test_too_few_entrants_cannot_be_split(entrants, sizes):
    with pytest.raises(ValueError, match="cannot sit"):
        split(entrants, sizes)


@pytest.mark.parametrize("sizes", ALL_SIZES)
def test_somebody_sits_out_only_where_no_split_exists(sizes):
    for entrants in range(sizes.smallest, 201):
        shape = split(entrants, sizes)
        assert sizes.smallest <= shape[-1] <= shape[0] <= min(shape[-1] + 1, sizes.largest)
        stuck = (sizes == TWOS and entrants % 2) or (sizes.smallest == 3 and entrants == 5)
        assert entrants - sum(shape) == stuck


@pytest.mark.parametrize("style", ["mixed", "swiss", "knockout"])
@settings(max_examples=50)
@given(tournament=tournaments())
def test_everyone_is_placed_once_and_byes_go_round(style, tournament):
    for played, field, past in play(style, tournament):
        check_round(played, field, tournament.sizes)
        byes = Counter(each.bye for each in past)
        assert played.bye is None or byes[played.bye] == min(byes[player] for player in field)
        firsts = first_seats(past)
        if style != "mixed":  # whose schedule looks ahead
            assert all(firsts[t[0]] == min(firsts[player] for player in t) for t in played.tables)
        if style != "knockout" and is_roomy(field, tournament.sizes, past):
            assert not rematches(played, past)


@pytest.mark.parametrize("style", ["mixed", "swiss"])
@settings(max_examples=40)
@given(tournament=tournaments())
def test_first_seats_and_smaller_tables_are_shared_out(style, tournament):
    rounds, fields, _ = zip(*play(style, tournament), strict=True)
    if faithful := set(fields[0]).intersection(*fields):
        planned = style == "mixed" and not tournament.changes
        assert spread(first_seats(rounds), faithful) <= (1 if planned else 3)
        assert spread(smaller_tables(rounds), faithful) <= 4


@settings(max_examples=25)
@given(tournaments(most_changes=0))
def test_a_field_that_holds_follows_the_schedule(tournament):
    rounds, fields, _ = zip(*play("mixed", tournament), strict=True)
    number = list(fields[0]).index
    schedule = mixed_schedule(tournament.entrants, tournament.sizes, tournament.rounds)
    for played, planned in zip(rounds, schedule, strict=True):
        assert tuple(tuple(map(number, table)) for table in played.tables) == planned.tables


@pytest.mark.parametrize("newcomers", [[], [-1]])
@pytest.mark.parametrize(("players", "size", "rounds"), [(16, 4, 5), (28, 4, 9), (15, 3, 7)])
def test_a_full_schedule_survives_a_withdrawal_or_a_substitute(players, size, rounds, newcomers):
    sizes = Sizes(size, 2, 6)
    field, past = [*range(1, players), *newcomers], mixed_schedule(players, sizes, rounds)[:2]
    while len(past) < rounds:
        past.append(pair_mixed(field, past, sizes, rounds))
    assert rounds_without_rematch(past) == rounds


def test_a_mixed_tournament_can_run_past_its_rounds():
    past = mixed_schedule(30, FOURS, 2)
    assert not rematches(pair_mixed(range(30), past, FOURS, 2), past)


def test_a_late_entrant_plays_before_sitting_out():
    past = mixed_schedule(4, TWOS, 3)[:1]
    assert pair_mixed([0, 1, 2, 3, 9], past, TWOS, 3).bye != 9


@settings(max_examples=30)
@given(tournaments())
def test_swiss_tables_are_close_in_score(tournament):
    for played, points, past in play("swiss", tournament):
        if len(played.tables) >= 15 and is_roomy(points, tournament.sizes, past):
            scores = [[points[player] for player in table] for table in played.tables]
            gap = sum(max(table) - min(table) for table in scores) / len(scores)
            assert gap <= (max(points.values()) - min(points.values())) / 4


def test_swiss_seats_the_standings_in_order_when_nobody_has_met():
    played = pair_swiss({player: 10 - player for player in range(10)}, [], FOURS)
    assert companies(played) == [{0, 1, 2, 3}, {4, 5, 6}, {7, 8, 9}]


def test_swiss_parts_leaders_who_have_met_by_the_least_change():
    points, past = {1: 12, 2: 10, 3: 9, 4: 8, 5: 1, 6: 0}, [Round(((1, 2),))]
    assert {5, 6} in companies(played := pair_swiss(points, past, TWOS))
    assert not rematches(played, past)


def test_the_bye_is_for_the_last_in_swiss_and_the_best_in_a_knockout():
    points, past = {0: 9, 1: 6, 2: 3, 3: 2, 4: 0}, [Round((), bye=0), Round((), bye=4)]
    assert pair_swiss(points, past, POKER).bye == 3
    assert pair_knockout(list(points), past, POKER).bye == 1


def test_a_knockout_deals_its_seeds_in_a_snake():
    played = pair_knockout(range(1, 13), [], FOURS)
    assert companies(played) == [{1, 6, 7, 12}, {2, 5, 8, 11}, {3, 4, 9, 10}]


def test_a_knockout_avoids_a_rematch_by_swapping_close_seeds():
    past = [Round(((1, 8),))]
    played = pair_knockout(range(1, 9), past, TWOS)
    assert sorted(map(sorted, played.tables)) == [[1, 7], [2, 8], [3, 6], [4, 5]]


@settings(max_examples=20)
@given(tournaments())
def test_the_best_seeds_of_a_knockout_stay_apart(tournament):
    for played, standings, _ in play("knockout", tournament):
        best = [player for player in standings if player != played.bye][: len(played.tables)]
        assert all(len(table.intersection(best)) == 1 for table in companies(played))


def test_the_final_starts_with_whoever_has_started_least():
    past = [Round(((1, 5), (2, 6), (7, 3)))]
    (table,) = pair_final([1, 2, 3], past).tables
    assert table == (3, 1, 2)


@pytest.mark.parametrize("style", ["mixed", "swiss", "knockout"])
def test_the_same_tournament_gets_the_same_rounds(style):
    tournament = Tournament(entrants=23, sizes=FOURS, rounds=5, changes=2, seed=1)
    assert list(play(style, tournament)) == list(play(style, tournament))
