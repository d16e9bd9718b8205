"""Points, ties, and whole tournaments of every format on paper."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.game import places_by
from games.tournaments.cuts import Cut, survivors
from games.tournaments.formats import Plan, knockout_rounds, largest_knockout, next_round
from games.tournaments.pairing import Sizes
from games.tournaments.standings import Criterion, Finish, PlayedRound, points_for, standings


def table(*entrants, scores=(), absent=()):
    """In the order that they finished."""
    scores = scores or [0] * len(entrants)
    return tuple(
        Finish(entrant, place, score, entrant in absent)
        for place, (entrant, score) in enumerate(zip(entrants, scores, strict=True), 1)
    )


def order(rounds, **options):
    entrants = sorted({entrant for played in rounds for entrant in played.entrants})
    return {row.entrant: row for row in standings(entrants, rounds, **options)}


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([1, 2], [6, 0]),
        ([1, 2, 3], [6, 3, 0]),
        ([4, 3, 2, 1], [0, 2, 4, 6]),
        ([1, 2, 3, 4, 5], [6, 4.5, 3, 1.5, 0]),
        ([1, 2, 3, 4, 5, 6], [6, 4.8, 3.6, 2.4, 1.2, 0]),
        ([1, 1, 3, 4], [5, 5, 2, 0]),
        ([1, 2, 2, 2], [6, 2, 2, 2]),
        ([1, 1, 1], [3, 3, 3]),
    ],
)
def test_points_fall_evenly_and_shared_places_share_them(places, points):
    assert [float(earned) for earned in points_for(places)] == points


def test_a_bye_is_worth_three_points_and_the_rounds_mean_score():
    row = order([PlayedRound((table(1, 2, scores=[30, 10]),), bye=3)])[3]
    assert (row.place, row.points, row.score, row.opposition) == (2, 3, 20, 3)


def test_ties_go_by_opponents_points_before_the_score():
    first = PlayedRound((table(1, 2, scores=[3, 1]), table(3, 4, scores=[4, 0])))
    second = PlayedRound((table(1, 4, scores=[3, 1]), table(2, 3, scores=[3, 1])))
    rows = order([first, second])
    assert [(e, row.points, row.opposition, row.score) for e, row in rows.items()] == [
        (1, 12, 3, 6),
        (2, 6, 9, 4),
        (3, 6, 3, 5),
        (4, 0, 9, 1),
    ]


def test_then_by_the_score_and_then_they_share_the_place():
    tables = (table(1, 2, scores=[3, 1]), table(3, 4, scores=[4, 1]))
    assert {e: row.place for e, row in order([PlayedRound(tables)]).items()} == {
        3: 1,
        1: 2,
        2: 3,
        4: 3,
    }


def test_a_small_table_gives_no_worse_opponents_than_a_large_one():
    rows = order([PlayedRound((table(1, 2, 3, 4), table(5, 6, 7)))])
    assert rows[1].opposition == 2
    assert rows[6].opposition == 3  # a mean, where a sum would be 6


def test_by_score_the_chips_come_first_and_a_bots_chips_are_nobodys():
    rounds = [PlayedRound((table(1, 2, 3, scores=[10, 20, 30], absent=[3]),))]
    assert list(order(rounds, by_score=True)) == [2, 1, 3]
    assert list(order(rounds)) == [1, 2, 3]


def test_a_bot_takes_its_place_at_the_table_and_none_in_the_standings():
    rows = order([PlayedRound((table(None, 1, 2),))])
    assert [(e, row.place, row.points) for e, row in rows.items()] == [(1, 1, 3), (2, 2, 0)]


def test_a_table_that_nobody_came_to_gives_no_points():
    deserted = (Finish(3, 1, absent=True), Finish(4, 1, absent=True))
    rows = order([PlayedRound((table(1, 2), deserted))])
    assert (rows[3].points, rows[3].took_part, rows[2].took_part) == (0, False, True)


def test_whoever_never_came_is_below_all_who_played():
    """The absent pair would share the last place's points, and their opponents are the best."""
    deserted = (Finish(1, 1), Finish(2, 2), Finish(3, 3, absent=True), Finish(4, 3, absent=True))
    rows = order([PlayedRound((deserted, table(5, 6, 7, 8)))])
    assert [(e, row.place, row.points) for e, row in rows.items()][-3:] == [
        (8, 6, 0),
        (3, 7, 0),
        (4, 7, 0),
    ]
    sat_out = [PlayedRound((table(1, 2),), bye=3), PlayedRound((table(1, 3, absent=[3]),))]
    assert list(order(sat_out)) == [1, 2, 3]


def test_coming_last_in_a_round_is_better_than_missing_it():
    first = PlayedRound((table(1, 2, scores=[9, 0]), table(3, 4), table(5, 6)))
    rows = order([first, PlayedRound((table(5, 1, absent=[1]), table(4, 3), table(2, 6)))])
    assert rows[1].points == rows[3].points
    assert rows[1].opposition > rows[3].opposition
    assert (rows[3].place < rows[1].place, rows[1].tie_breaks) == (True, (Criterion.ATTENDED,))


def test_the_disqualified_have_no_place_and_change_nobodys_figures():
    rounds = [PlayedRound((table(1, 2, 3),))]
    rows, before = order(rounds, disqualified={1}), order(rounds)
    assert [(e, row.place) for e, row in rows.items()] == [(2, 1), (3, 2), (1, None)]
    assert all(rows[e].figures == before[e].figures for e in rows)


def test_each_row_names_the_tie_breaks_that_placed_it():
    tables = (table(1, 2, scores=[3, 1]), table(3, 4, scores=[4, 1]), table(5, 6, 7))
    rows = order([PlayedRound(tables)])
    assert [rows[e].tie_breaks for e in (5, 3, 1, 6)] == [
        (Criterion.OPPOSITION,),
        *[(Criterion.OPPOSITION, Criterion.SCORE)] * 2,
        (),
    ]


def test_no_tie_is_broken_with_those_who_are_still_at_their_first_table():
    rows = order([PlayedRound((table(1, 2), (Finish(3), Finish(4))))])
    assert [rows[e].tie_breaks for e in (2, 3, 4)] == [(), (), ()]


@pytest.mark.parametrize("format", ["knockout", "mixed"])
def test_those_who_are_level_at_a_cut_have_equal_chances(format):
    plan, everyone = Plan(format, Sizes(4, 2, 6), 1, final_table=True), tuple(range(1, 9))
    tables = tuple(tuple(Finish(e, 1) for e in half) for half in (everyone[:4], everyone[4:]))
    finals = (next_round(plan, everyone, (PlayedRound(tables, seed=seed),)) for seed in range(400))
    counts = Counter(entrant for final in finals for entrant in final.entrants)
    assert sorted(counts) == list(everyone)
    assert all(160 < count < 240 for count in counts.values())


def test_lots_are_drawn_only_among_those_whom_nothing_parts():
    merits = {1: (0,), 2: (0,), 3: (0,), 4: (0,)}

    def cut(*results, merits=merits, others=()):
        seats = tuple(Finish(e, *result) for e, result in enumerate(results, 1))
        return survivors(merits, PlayedRound((seats, *others), seed=7), Sizes(4, 2, 6))

    assert cut((1, 0), (2, 0), (2, 1), (4, 9)) == Cut({1, 3})
    level = (1, 0), (2, 1), (2, 1), (2, 0)
    assert cut(*level, merits=merits | {3: (1,)}) == Cut({1, 3})
    [draw] = (drawn := cut(*level)).draws
    assert (sorted(draw.won + draw.lost), drawn.through) == ([2, 3], {1, *draw.won})
    assert cut(*level, others=[(Finish(None), Finish(None))]) == Cut({1, 2, 3})  # still playing


def test_a_final_table_orders_the_leaders_and_adds_to_no_total():
    rows = order([PlayedRound((table(1, 2, 3),)), PlayedRound((table(2, 1),), final=True)])
    assert [(e, row.points) for e, row in rows.items()] == [(2, 3), (1, 6), (3, 0)]


def test_in_a_knockout_whoever_goes_further_ranks_higher():
    first = PlayedRound((table(1, 2, 3, 4), table(5, 6, 7, 8)))
    rows = order([first, PlayedRound((table(6, 2, 5, 1),), final=True)], knockout=True)
    assert list(rows)[:4] == [6, 2, 5, 1]


def test_a_knockouts_places_go_to_the_best_who_are_still_there():
    plan = Plan("knockout", Sizes(4, 2, 6), 2)
    first = PlayedRound((table(None, 1, 2, 3), table(4, 5, 6, 7, absent=[7])))
    final = next_round(plan, (1, 2, 3, 5, 6, 7), (first,))
    assert (sorted(final.entrants), final.final) == ([1, 2, 5, 6], True)


def test_a_final_too_small_to_play_takes_the_best_of_the_beaten():
    first = PlayedRound((table(1, 2, 3, scores=[9, 5, 1]), table(4, 5, 6, scores=[9, 7, 1])))
    final = next_round(Plan("knockout", Sizes(3, 3, 4), 2), (1, 2, 3, 4, 5, 6), (first,))
    assert sorted(final.entrants) == [1, 4, 5]


@pytest.mark.parametrize("size", range(2, 7))
def test_the_form_is_told_how_many_players_a_knockout_takes(size):
    sizes = Sizes(size, 2, 6)
    for rounds in range(1, 5):
        assert knockout_rounds(largest_knockout(rounds, sizes), sizes) == rounds


def with_results(played, source):
    def decided(seats):
        absent = [seat.entrant is not None and source.random() < 0.05 for seat in seats]
        places = places_by([0 if gone else source.randint(1, 6) for gone in absent])
        return tuple(
            Finish(seat.entrant, place, source.randint(0, 40), gone)
            for seat, place, gone in zip(seats, places, absent, strict=True)
        )

    return replace(played, tables=tuple(map(decided, played.tables)), seed=source.getrandbits(63))


@st.composite
def plans(draw):
    smallest, largest = draw(st.sampled_from([(2, 6), (3, 4)]))
    bots = draw(st.sampled_from(["never", "never", "byes", "fill"]))
    format = draw(st.sampled_from(["mixed", "swiss", "knockout"]))
    sizes = Sizes(draw(st.integers(smallest, largest)), 1 if bots == "fill" else smallest, largest)
    rounds, options = draw(st.integers(1, 5)), [draw(st.booleans()) for _ in range(2)]
    options = [option and format != "knockout" for option in options]
    return Plan(format, sizes, rounds, *options, bots == "byes", bots == "fill"), smallest


@settings(max_examples=120)
@given(plans(), st.integers(2, 12) | st.integers(2, 200), st.integers(0, 10**6))
def test_any_tournament_with_comings_and_goings_is_fair_and_ends(planned, count, seed):
    (plan, smallest), source = planned, Random(seed)
    present, past, byes = list(range(1, count + 1)), [], Counter()
    while plan.has_more_after(past):
        if not (paired := next_round(plan, tuple(present), tuple(past))):
            assert plan.knockout or len(present) < plan.sizes.smallest
            break
        field = paired.entrants
        assert len(field) == len(set(field))
        assert all(smallest <= len(seats) <= plan.sizes.largest for seats in paired.tables)
        if paired.final:
            assert (len(paired.tables), paired.bye) == (1, None)
        if not plan.knockout and not paired.final:
            assert sorted(field) == sorted(present)
        assert set(field) <= set(present)
        if paired.bye:
            assert (plan.bot_for_bye, plan.fill) == (False, False)
            assert byes[paired.bye] == min(byes[entrant] for entrant in field)
            byes[paired.bye] += 1
        if plan.knockout and past:
            veterans = {entrant for played in past for entrant in played.entrants}
            absent = {f.entrant for seats in past[-1].tables for f in seats if f.absent}
            assert set(field) & veterans <= set(past[-1].entrants) - absent
        past.append(with_results(paired, source))
        assert len(past) <= 12
        present = [entrant for entrant in present if source.random() > 0.06]
        if len(past) < 3:
            late = source.choice([0, 0, 1, 3])
            present += range(count + 1, count + 1 + late)
            count += late
    check_standings(plan, past, source)


def check_standings(plan, past, source):
    entrants = sorted({entrant for played in past for entrant in played.entrants})
    options = {"knockout": plan.knockout, "by_score": plan.by_score}
    rows = standings(entrants, past, **options)
    assert sorted(row.entrant for row in rows) == entrants

    # Counted another way: the mean of the points of the places that one shares.
    expected, attended, played_in, missed = Counter(), Counter(), set(), set()
    for played in past:
        for seat in (seat for seats in played.tables for seat in seats):
            (missed if seat.absent else played_in).add(seat.entrant)
        if played.final and not plan.knockout:
            continue
        expected[played.bye] += 3
        attended[played.bye] += 1
        for seats in played.tables:
            scale = [6 - Fraction(6 * rank, len(seats) - 1) for rank in range(len(seats))]
            for seat in (seat for seat in seats if not seat.absent):
                level = sum(other.place == seat.place for other in seats)
                expected[seat.entrant] += sum(scale[seat.place - 1 :][:level]) / level
                attended[seat.entrant] += 1
    assert {row.entrant: row.points for row in rows} == {e: expected[e] for e in entrants}

    no_shows = missed - played_in
    assert {row.entrant for row in rows[len(rows) - len(no_shows) :]} == no_shows
    final = past[-1].tables[0] if past and past[-1].final else ()
    finalists = {f.entrant: f.place for f in final if f.entrant and f.entrant not in no_shows}
    assert [finalists[row.entrant] for row in rows[: len(finalists)]] == sorted(finalists.values())
    if not plan.knockout:
        figures = [
            (
                *(row.entrant not in no_shows, row.entrant in {f.entrant for f in final}),
                *(row.score * plan.by_score, row.points, attended[row.entrant]),
                *(row.opposition, row.score),
            )
            for row in rows[len(finalists) :]
        ]
        assert figures == sorted(figures, reverse=True)
        places = [row.place - len(finalists) for row in rows[len(finalists) :]]
        assert tuple(places) == places_by(figures)
    source.shuffle(entrants)
    again = standings(entrants, past, **options)
    assert {row.entrant: row.place for row in again} == {row.entrant: row.place for row in rows}
